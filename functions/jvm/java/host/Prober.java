package udaflab.host;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Rewrites a class so that it calls Probes. It adds no member, so the class is serialised and shown as before.
 * Variables are reported as they are assigned, which passes the verifier whatever the table of their names says.
 */
final class Prober {
  /** How much a class reports. In the order of lifecycle.LineDetail. */
  enum Level {
    NOTHING, LINES, VARIABLES
  }

  /** The types of variable, in the order of the JVM's instructions to load and store them. */
  private static final String[] TYPES = {"I", "J", "F", "D", "Ljava/lang/Object;"};
  private static final int REFERENCE = 4;

  private final ClassFile file;
  private final Level level;
  private final Bytes newConstants = new Bytes();
  private final Map<String, Integer> probeConstants = new HashMap<>();
  private int constantCount;

  private Prober(ClassFile file, Level level) {
    this.file = file;
    this.level = level;
    constantCount = file.constantCount();
  }

  static byte[] rewrite(byte[] original, Level level) {
    try {
      return new Prober(new ClassFile(original), level).rewrite();
    } catch (Bytes.TooLarge | IndexOutOfBoundsException e) {
      return original; // if it is no class file, the JVM says what is wrong with it
    }
  }

  private byte[] rewrite() {
    Bytes members = new Bytes();
    int copied = file.poolEnd;
    for (MethodCode method : file.methods) {
      if (method.isWritten()) {
        members.copy(file.bytes, copied, method.contents - 4).sized(probe(method));
        copied = method.contents + file.s4(method.contents - 4);
      }
    }
    members.copy(file.bytes, copied, file.bytes.length);
    Bytes out = new Bytes().copy(file.bytes, 0, ClassFile.POOL_START - 2).u2(constantCount);
    return out.copy(file.bytes, ClassFile.POOL_START, file.poolEnd).add(newConstants).add(members).toByteArray();
  }

  private Bytes probe(MethodCode method) {
    Routine routine = new Routine(method);
    try {
      Splice splice = new Splice(method);
      for (int pc : lineStarts(method)) {
        report(splice.before(pc), "line", point(routine, method, pc));
      }
      if (level == Level.VARIABLES) {
        followVariables(method, routine, splice);
      }
      return splice.finish();
    } catch (Bytes.TooLarge e) {
      return new Bytes().copy(file.bytes, method.contents, method.contents + file.s4(method.contents - 4));
    }
  }

  /** Returns where each line starts, and where a loop comes back into the middle of one. */
  private static Set<Integer> lineStarts(MethodCode method) {
    Set<Integer> starts = new TreeSet<>(method.lines.keySet());
    for (int pc = 0; pc < method.length && !starts.isEmpty(); pc = method.next(pc)) {
      int distance = method.isShortJump(pc) ? method.file.s2(method.start + pc + 1) : 1;
      if (distance <= 0) {
        starts.add(pc + distance);
      }
    }
    return starts;
  }

  private void followVariables(MethodCode method, Routine routine, Splice splice) {
    int entry = point(routine, method, 0);
    report(splice.entry, "enter", entry);
    for (Routine.Variable parameter : routine.parameters) {
      if (parameter.slot > 0 || !method.isConstructor()) {
        int type = "ZBCSI".indexOf(parameter.type) >= 0 ? 0 : "IJFD".indexOf(parameter.type);
        reportVariable(splice.entry, type < 0 ? REFERENCE : type, parameter.slot, entry);
      }
    }
    int unconstructed = method.isConstructor() ? 1 : 0; // this may not be passed before its super(...)
    boolean hasSubroutines = false;
    for (int pc = 0; pc < method.length; pc = method.next(pc)) {
      hasSubroutines |= method.opcode(pc) == MethodCode.JSR || method.opcode(pc) == MethodCode.JSR_W;
    }
    for (int pc = 0; pc < method.length; pc = method.next(pc)) {
      int opcode = method.opcode(pc);
      if (opcode >= MethodCode.IRETURN && opcode <= MethodCode.RETURN) {
        report(splice.before(pc), "exit", point(routine, method, pc));
      } else if (opcode == MethodCode.NEW && unconstructed > 0) {
        unconstructed++;
      } else if (callsConstructor(method, pc) && --unconstructed == 0) {
        reportVariable(splice.after(pc), REFERENCE, 0, entry);
      } else if (!hasSubroutines) { // Java 5's finally keeps an address in a variable, which cannot be loaded
        reportAssignment(method, pc, splice, entry);
      }
    }
  }

  private boolean callsConstructor(MethodCode method, int pc) {
    return method.opcode(pc) == MethodCode.INVOKESPECIAL
        && file.methodName(file.u2(method.start + pc + 1)).equals("<init>");
  }

  private void reportAssignment(MethodCode method, int pc, Splice splice, int entry) {
    boolean isWide = method.opcode(pc) == MethodCode.WIDE;
    int opcode = method.opcode(isWide ? pc + 1 : pc);
    if (opcode >= MethodCode.ISTORE_0 && opcode <= MethodCode.ASTORE_3) {
      int index = opcode - MethodCode.ISTORE_0;
      reportVariable(splice.after(pc), index / 4, index % 4, entry);
    } else if (opcode == MethodCode.IINC || opcode >= MethodCode.ISTORE && opcode < MethodCode.ISTORE_0) {
      int slot = isWide ? file.u2(method.start + pc + 2) : file.u1(method.start + pc + 1);
      reportVariable(splice.after(pc), opcode == MethodCode.IINC ? 0 : opcode - MethodCode.ISTORE, slot, entry);
    }
  }

  private void reportVariable(Bytes code, int type, int slot, int entry) {
    code.u1(MethodCode.WIDE).u1(MethodCode.ILOAD + type).u2(slot).u1(MethodCode.SIPUSH).s2(slot);
    code.u1(MethodCode.LDC_W).u2(entry).u1(MethodCode.INVOKESTATIC).u2(probe("assign", "(" + TYPES[type] + "II)V"));
  }

  private void report(Bytes code, String probe, int point) {
    code.u1(MethodCode.LDC_W).u2(point).u1(MethodCode.INVOKESTATIC).u2(probe(probe, "(I)V"));
  }

  /** Returns a constant with the number of a new point. */
  private int point(Routine routine, MethodCode method, int pc) {
    Map.Entry<Integer, Integer> line = method.lines.floorEntry(pc);
    int number = Probes.register(new Probes.Point(routine, pc, line == null ? 0 : line.getValue()));
    return constant(new Bytes().u1(ClassFile.INTEGER).s4(number));
  }

  /** Returns the constant that refers to a method of Probes. */
  private int probe(String name, String descriptor) {
    return probeConstants.computeIfAbsent(
        name + descriptor,
        key -> {
          int owner = constant(new Bytes().u1(ClassFile.CLASS).u2(text(Probes.class.getName().replace('.', '/'))));
          int signature = constant(new Bytes().u1(ClassFile.NAME_AND_TYPE).u2(text(name)).u2(text(descriptor)));
          return constant(new Bytes().u1(ClassFile.METHOD).u2(owner).u2(signature));
        });
  }

  private int text(String ascii) {
    byte[] encoded = ascii.getBytes(StandardCharsets.US_ASCII);
    return constant(new Bytes().u1(ClassFile.UTF8).u2(encoded.length).copy(encoded, 0, encoded.length));
  }

  private int constant(Bytes entry) {
    newConstants.add(entry);
    return constantCount++;
  }
}
