package udaflab.host;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Loads functions' own classes for one task, so that it has statics of its own. */
final class TaskLoader extends ClassLoader {
  private final List<Code> functions = new CopyOnWriteArrayList<>();
  private final List<Class<?>> classes = new CopyOnWriteArrayList<>();
  private volatile boolean usesContext;
  private HiveKryo kryo;

  TaskLoader(Code code) {
    super(code.library);
    functions.add(code);
  }

  /** Lets another function of the same project share the loader. */
  void admit(Code code) {
    if (!functions.contains(code)) {
      functions.add(code);
    }
  }

  List<Class<?>> classes() {
    return classes;
  }

  /** Reports whether any class so far refers to MapredContext, which is slow to make. */
  boolean usesContext() {
    return usesContext;
  }

  /** Reports whether a class is the user's, or part of a function of Hive's that was asked for by name. */
  boolean owns(String className) {
    return classes.stream().anyMatch(type -> type.getName().equals(className))
        || functions.stream().anyMatch(code -> (className + "$").startsWith(code.className + "$"));
  }

  /** A Kryo remembers classes by name, so each loader needs its own. */
  HiveKryo kryo() throws ReflectiveOperationException {
    if (kryo == null) {
      kryo = new HiveKryo(this);
    }
    return kryo;
  }

  /** Offers the loader to another task, if that task could not tell it from a new one. */
  boolean recycle(Map<String, String> files) {
    Code code = functions.get(0);
    // A static may have been filled from a file, which the next task need not have.
    boolean hasNone = classes.stream().allMatch(Statics::hasNone);
    boolean isClean = functions.size() == 1 && (hasNone || files.isEmpty() && code.isUnchangedIn(this));
    return isClean && code.spareLoaders.add(this);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    for (Code code : functions) {
      byte[] bytes = code.ownClass(name);
      if (bytes != null) {
        Class<?> defined = defineClass(name, bytes, 0, bytes.length);
        usesContext |= new String(bytes, StandardCharsets.ISO_8859_1).contains("/MapredContext");
        classes.add(defined);
        return defined;
      }
    }
    return getParent().loadClass(name);
  }
}
