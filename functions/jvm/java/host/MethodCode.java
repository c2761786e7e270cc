package udaflab.host;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** The instructions of one method, and their lines. A pc counts bytes from the first instruction. */
final class MethodCode {
  static final int ICONST_M1 = 2;
  static final int ICONST_5 = 8;
  static final int BIPUSH = 16;
  static final int SIPUSH = 17;
  static final int LDC = 18;
  static final int LDC_W = 19;
  static final int LDC2_W = 20;
  static final int ILOAD = 21;
  static final int ISTORE = 54;
  static final int ISTORE_0 = 59;
  static final int ASTORE_3 = 78;
  static final int IINC = 132;
  static final int IFEQ = 153;
  static final int JSR = 168;
  static final int TABLESWITCH = 170;
  static final int LOOKUPSWITCH = 171;
  static final int IRETURN = 172;
  static final int RETURN = 177;
  static final int INVOKESPECIAL = 183;
  static final int INVOKESTATIC = 184;
  static final int NEW = 187;
  static final int WIDE = 196;
  static final int IFNULL = 198;
  static final int IFNONNULL = 199;
  static final int GOTO_W = 200;
  static final int JSR_W = 201;

  /** The length of each instruction, by opcode, 50 to a line. It is 0 where it varies. */
  private static final String LENGTHS =
      "11111111111111112323322222111111111111111111111111"
          + "11112222211111111111111111111111111111111111111111"
          + "11111111111111111111111111111111311111111111111111"
          + "11133333333333333332001111113333333553231133110433"
          + "55";

  private static final int SYNTHETIC = 0x1000;
  private static final int ENUM = 0x4000;
  /** The length of a constructor that only calls its superclass's. */
  private static final int EMPTY_CONSTRUCTOR = 5;

  final ClassFile file;
  final String name;
  final String descriptor;
  /** Offsets in the file: of the Code attribute's contents, its instructions, its handlers and its attributes. */
  final int contents;
  final int start;
  final int handlers;
  final int attributes;
  final int length;
  /** The line that starts at a pc. It is empty if the class was built without line numbers. */
  final TreeMap<Integer, Integer> lines = new TreeMap<>();

  private final int access;

  MethodCode(ClassFile file, int member, int contents) {
    this.file = file;
    this.contents = contents;
    access = file.u2(member);
    name = file.text(file.u2(member + 2));
    descriptor = file.text(file.u2(member + 4));
    length = file.s4(contents + 4);
    start = contents + 8;
    handlers = start + length;
    attributes = handlers + 2 + 8 * file.u2(handlers);
    for (int at : entries("LineNumberTable", 4)) {
      lines.put(file.u2(at), file.u2(at + 2));
    }
  }

  /** Returns the offsets of the entries of the attributes of that name, which are tables. */
  List<Integer> entries(String attribute, int size) {
    List<Integer> entries = new ArrayList<>();
    for (int table : file.attributes(attributes, attribute)) {
      for (int i = 0; i < file.u2(table); i++) {
        entries.add(table + 2 + i * size);
      }
    }
    return entries;
  }

  boolean isStatic() {
    return Modifier.isStatic(access);
  }

  boolean isConstructor() {
    return name.equals("<init>");
  }

  /** Reports whether it has statements that somebody wrote, and is not the compiler's own. */
  boolean isWritten() {
    boolean isSynthetic = ((access | file.access) & SYNTHETIC) != 0 && !name.startsWith("lambda$");
    boolean isEnums = (file.access & ENUM) != 0 && (name.equals("values") || name.equals("valueOf"));
    return !isSynthetic && !isEnums && !(isConstructor() && length == EMPTY_CONSTRUCTOR);
  }

  int opcode(int pc) {
    return file.u1(start + pc);
  }

  int next(int pc) {
    int opcode = opcode(pc);
    if (opcode == WIDE) {
      return pc + (opcode(pc + 1) == IINC ? 6 : 4);
    } else if (isSwitch(pc)) {
      int cases = switchJumps(pc).size() - 1;
      return switchOperands(pc) + (opcode == TABLESWITCH ? 12 + 4 * cases : 8 + 8 * cases);
    }
    return pc + LENGTHS.charAt(opcode) - '0';
  }

  boolean isSwitch(int pc) {
    return opcode(pc) == TABLESWITCH || opcode(pc) == LOOKUPSWITCH;
  }

  /** Reports whether the instruction's operand is a jump of two bytes. */
  boolean isShortJump(int pc) {
    int opcode = opcode(pc);
    return opcode >= IFEQ && opcode <= JSR || opcode == IFNULL || opcode == IFNONNULL;
  }

  /** Returns the pc at which the operands of a switch at pc start, after its padding. */
  static int switchOperands(int pc) {
    return (pc + 4) & ~3;
  }

  /** Returns the pc of each of a switch's jumps, the default first. */
  List<Integer> switchJumps(int pc) {
    int operands = switchOperands(pc);
    boolean isTable = opcode(pc) == TABLESWITCH;
    int cases = isTable ? s4(operands + 8) - s4(operands + 4) + 1 : s4(operands + 4);
    List<Integer> jumps = new ArrayList<>();
    jumps.add(operands);
    for (int i = 0; i < cases; i++) {
      jumps.add(operands + 12 + i * (isTable ? 4 : 8));
    }
    return jumps;
  }

  int s4(int pc) {
    return file.s4(start + pc);
  }
}
