package udaflab.host;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a function's own classes hold, whether or not it ever runs: their lines and their literals. */
final class Survey {
  private static final int MAX_CLASSES = 200;

  private Survey() {}

  /** Returns the function's class and those of its own that it leads to, the nearest first. */
  static List<ClassFile> classes(Code code) {
    List<ClassFile> files = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    add(code, code.className, seen, files);
    for (int i = 0; i < files.size(); i++) {
      files.get(i).mentionedClasses().forEach(name -> add(code, name, seen, files));
    }
    return files;
  }

  private static void add(Code code, String name, Set<String> seen, List<ClassFile> files) {
    byte[] bytes = files.size() < MAX_CLASSES && !name.startsWith("[") && seen.add(name) ? code.ownClass(name) : null;
    try {
      if (bytes != null) {
        files.add(new ClassFile(bytes));
      }
    } catch (IndexOutOfBoundsException e) {
      // It is no class file, as the call that needs it will say.
    }
  }

  /** Replies with each class's name and file, whether it lacks line numbers, and its lines; then with the literals. */
  static WireWriter reply(Code code) {
    List<ClassFile> files = code == null ? new ArrayList<>() : classes(code);
    WireWriter out = new WireWriter().number(files.size());
    Set<Object> literals = new LinkedHashSet<>();
    for (ClassFile file : files) {
      Set<Integer> lines = new TreeSet<>();
      file.methods.removeIf(method -> !method.isWritten());
      for (MethodCode method : file.methods) {
        lines.addAll(method.lines.values());
        for (int pc = 0; pc < method.length; pc = method.next(pc)) {
          addLiterals(method, pc, literals);
        }
      }
      out.text(file.name).text(file.sourceFile).number(lines.isEmpty() && !file.methods.isEmpty() ? 1 : 0);
      out.number(lines.size());
      lines.forEach(out::number);
    }
    literals.remove(null);
    out.number(literals.size());
    literals.forEach(literal -> Scalars.write(out, literal));
    return out;
  }

  private static void addLiterals(MethodCode method, int pc, Set<Object> literals) {
    ClassFile file = method.file;
    int opcode = method.opcode(pc);
    int operand = method.start + pc + 1;
    if (opcode >= MethodCode.ICONST_M1 && opcode <= MethodCode.ICONST_5) {
      literals.add(opcode - MethodCode.ICONST_M1 - 1L);
    } else if (opcode == MethodCode.BIPUSH || opcode == MethodCode.SIPUSH) {
      literals.add((long) (opcode == MethodCode.BIPUSH ? file.bytes[operand] : file.s2(operand)));
    } else if (opcode >= MethodCode.LDC && opcode <= MethodCode.LDC2_W) {
      literals.add(file.literal(opcode == MethodCode.LDC ? file.u1(operand) : file.u2(operand)));
    } else if (method.isSwitch(pc)) {
      List<Integer> jumps = method.switchJumps(pc);
      boolean isTable = opcode == MethodCode.TABLESWITCH;
      for (int i = 1; i < jumps.size(); i++) {
        literals.add((long) (isTable ? method.s4(jumps.get(0) + 4) + i - 1 : method.s4(jumps.get(i) - 4)));
      }
    }
  }
}
