package udaflab.host;

/** One method call. Its arguments are read later, by the evaluator that knows their types. */
final class Call {
  /** In the order of call.go. */
  enum Name {
    PEEK(""), RELEASE(""), GET_EVALUATOR("getEvaluator"), CONFIGURE("configure"), INIT("init"),
    NEW_BUFFER("getNewAggregationBuffer"), RESET("reset"), ITERATE("iterate"), TERMINATE_PARTIAL("terminatePartial"),
    MERGE("merge"), TERMINATE("terminate"), CLOSE("close"), INITIALIZE("initialize"), PROCESS("process"),
    EVALUATE("evaluate");

    final String spelling;

    Name(String spelling) {
      this.spelling = spelling;
    }
  }

  static final int NO_LOOK = 0;
  static final int BRIEF_LOOK = 1;
  static final int LINES_LOOK = 3;

  private static final Name[] NAMES = Name.values();

  final Name name;
  final int look;
  final int evaluator;
  final int buffer;
  /** Null unless the method has one. */
  final Setup setup;
  /** Negative for a null array. */
  final int argumentCount;
  final WireReader arguments;

  Call(WireReader in) {
    name = NAMES[in.readInt()];
    look = in.readInt();
    evaluator = in.readInt();
    buffer = in.readInt();
    setup = in.readBoolean() ? new Setup(in) : null;
    argumentCount = in.readInt();
    arguments = in;
  }
}
