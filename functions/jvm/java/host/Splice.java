package udaflab.host;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts instructions between those of a method, and moves whatever points into it. What is put in
 * must not jump, and must leave the stack and the variables as they were, so the verifier's frames still hold.
 */
final class Splice {
  /** The most that what is put in may push. */
  private static final int STACK = 4;
  private static final Bytes NOTHING = new Bytes();

  // The kinds of frame in a StackMapTable, and of the types in one.
  private static final int ONE_ITEM = 64;
  private static final int ONE_ITEM_FAR = 247;
  private static final int SAME_FAR = 251;
  private static final int FULL = 255;
  private static final int OBJECT = 7;
  private static final int UNINITIALISED = 8;

  /** Runs once, at the start. */
  final Bytes entry = new Bytes();

  private final MethodCode method;
  private final ClassFile file;
  private final Map<Integer, Bytes> before = new HashMap<>();
  private final Map<Integer, Bytes> after = new HashMap<>();
  /** By old pc: where a jump to an instruction now goes, and where the instruction itself is. */
  private final int[] targets;
  private final int[] places;

  Splice(MethodCode method) {
    this.method = method;
    file = method.file;
    targets = new int[method.length + 1];
    places = new int[method.length];
  }

  /** Returns what runs before the instruction at pc, however that is reached. */
  Bytes before(int pc) {
    return before.computeIfAbsent(pc, key -> new Bytes());
  }

  /** Returns what runs when the instruction at pc goes on to the next. */
  Bytes after(int pc) {
    return after.computeIfAbsent(pc, key -> new Bytes());
  }

  /** Returns the contents of the new Code attribute, or throws Bytes.TooLarge. */
  Bytes finish() {
    layOut();
    Bytes out = new Bytes().u2(file.u2(method.contents) + STACK).u2(file.u2(method.contents + 2));
    out.u2(0).u2(targets[method.length]).add(entry);
    for (int pc = 0; pc < method.length; pc = method.next(pc)) {
      out.add(before.getOrDefault(pc, NOTHING));
      writeInstruction(out, pc);
      out.add(after.getOrDefault(pc, NOTHING));
    }
    out.u2(file.u2(method.handlers));
    for (int at = method.handlers + 2; at < method.attributes; at += 8) {
      out.u2(target(at)).u2(target(at + 2)).u2(target(at + 4)).u2(file.u2(at + 6));
    }
    List<Integer> lines = file.attributes(method.attributes, "LineNumberTable");
    List<Integer> variables = file.attributes(method.attributes, "LocalVariableTable");
    List<Integer> frames = file.attributes(method.attributes, "StackMapTable");
    out.u2(lines.size() + variables.size() + frames.size()); // nothing that runs reads the other attributes
    lines.forEach(table -> out.u2(file.u2(table - 6)).sized(movedLines(table)));
    variables.forEach(table -> out.u2(file.u2(table - 6)).sized(movedVariables(table)));
    frames.forEach(table -> out.u2(file.u2(table - 6)).sized(movedFrames(table)));
    return out;
  }

  private void layOut() {
    int at = entry.size();
    for (int pc = 0; pc < method.length; pc = method.next(pc)) {
      targets[pc] = at;
      at += before.getOrDefault(pc, NOTHING).size();
      places[pc] = at;
      if (method.isSwitch(pc)) {
        at = MethodCode.switchOperands(at) + method.next(pc) - MethodCode.switchOperands(pc);
      } else {
        at += method.next(pc) - pc;
      }
      at += after.getOrDefault(pc, NOTHING).size();
    }
    targets[method.length] = at;
  }

  private void writeInstruction(Bytes out, int pc) {
    out.u1(method.opcode(pc));
    int copied = pc + 1;
    if (method.isShortJump(pc)) {
      out.s2(jump(pc, file.s2(method.start + copied)));
      copied += 2;
    } else if (method.opcode(pc) == MethodCode.GOTO_W) {
      out.s4(jump(pc, method.s4(copied)));
      copied += 4;
    } else if (method.isSwitch(pc)) {
      out.copy(new byte[4], places[pc] + 1 - MethodCode.switchOperands(places[pc]) + 4, 4);
      copied = MethodCode.switchOperands(pc);
      for (int operand : method.switchJumps(pc)) {
        out.copy(file.bytes, method.start + copied, method.start + operand).s4(jump(pc, method.s4(operand)));
        copied = operand + 4;
      }
    }
    out.copy(file.bytes, method.start + copied, method.start + method.next(pc));
  }

  private int jump(int pc, int distance) {
    return targets[pc + distance] - places[pc];
  }

  /** Returns the new value of the pc at an offset in the file. */
  private int target(int at) {
    return targets[file.u2(at)];
  }

  /** The entry counts as part of the first line, and as within reach of the parameters. */
  private int startOfRange(int at) {
    return file.u2(at) == 0 ? 0 : target(at);
  }

  private Bytes movedLines(int table) {
    Bytes out = new Bytes().u2(file.u2(table));
    for (int left = file.u2(table), at = table + 2; left > 0; left--, at += 4) {
      out.u2(startOfRange(at)).u2(file.u2(at + 2));
    }
    return out;
  }

  /** They are kept because the message of a NullPointerException names variables. */
  private Bytes movedVariables(int table) {
    Bytes out = new Bytes().u2(file.u2(table));
    for (int left = file.u2(table), at = table + 2; left > 0; left--, at += 10) {
      int end = targets[file.u2(at) + file.u2(at + 2)];
      out.u2(startOfRange(at)).u2(end - startOfRange(at)).copy(file.bytes, at + 4, at + 10);
    }
    return out;
  }

  /** Each frame gives its distance from the one before. All are written in the form that has room for any. */
  private Bytes movedFrames(int table) {
    Bytes out = new Bytes().u2(file.u2(table));
    int pc = -1;
    int moved = -1;
    for (int left = file.u2(table), at = table + 2; left > 0; left--) {
      int kind = file.u1(at++);
      if (kind < ONE_ITEM_FAR) {
        pc += kind % ONE_ITEM + 1;
        kind = kind < ONE_ITEM ? SAME_FAR : ONE_ITEM_FAR;
      } else {
        pc += file.u2(at) + 1;
        at += 2;
      }
      out.u1(kind).u2(targets[pc] - moved - 1);
      moved = targets[pc];
      if (kind == FULL) {
        at = copyTypes(out.u2(file.u2(at)), at + 2, file.u2(at));
        at = copyTypes(out.u2(file.u2(at)), at + 2, file.u2(at));
      } else {
        at = copyTypes(out, at, kind == ONE_ITEM_FAR ? 1 : kind - SAME_FAR);
      }
    }
    return out;
  }

  /** Returns where the types end. */
  private int copyTypes(Bytes out, int start, int count) {
    int at = start;
    for (int i = 0; i < count; i++) {
      int kind = file.u1(at++);
      out.u1(kind);
      if (kind == OBJECT || kind == UNINITIALISED) {
        out.u2(kind == OBJECT ? file.u2(at) : places[file.u2(at)]);
        at += 2;
      }
    }
    return at;
  }
}
