package udaflab.host;

import java.util.List;

/** What differs in a JVM that runs under the user's debugger. */
final class Debugging {
  static final boolean IS_ON = Boolean.getBoolean("udaflab.debugged");

  private static final int MAX_TASKS = 64;
  private static final int MAX_CLASSES = 2000;

  private Debugging() {}

  /**
   * Loads the classes of the first tasks before the debugger attaches. Each task has its own copy of a class,
   * and jdb sets a breakpoint in every copy that is there already, but in only the first of those to come.
   */
  static void prepare(Code code) {
    if (!IS_ON) {
      return;
    }
    List<ClassFile> files = Survey.classes(code);
    for (int task = 0; task < MAX_TASKS && task * files.size() < MAX_CLASSES; task++) {
      TaskLoader loader = new TaskLoader(code);
      files.forEach(file -> link(loader, file.name));
      code.spareLoaders.add(loader);
    }
  }

  /** Makes a class known to the debugger, and runs none of its code. */
  private static void link(TaskLoader loader, String name) {
    try {
      Class.forName(name, false, loader).getDeclaredMethods();
    } catch (ClassNotFoundException | LinkageError e) {
      // The call that needs the class will say so.
    }
  }
}
