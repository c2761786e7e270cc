package udaflab.host;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Finds the functions among classes. It loads them, but runs none of their code. */
final class FunctionList extends ClassLoader {
  private final Map<String, byte[]> compiled = new HashMap<>();

  private FunctionList(Library library, WireReader in) {
    super(library);
    for (int left = in.readInt(); left > 0; left--) {
      compiled.put(in.readText(), in.readBytes());
    }
  }

  /** Replies with a problem, or else with none and each function's class, kind, description and so on. */
  static WireWriter list(WireReader in) {
    try (Library library = new Library(in.readTexts())) {
      FunctionList loader = new FunctionList(library, in);
      WireWriter out = new WireWriter().text("");
      for (String name : in.readTexts()) {
        if (loader.compiled.containsKey(name) || library.locate(name) != null) { // Hive's own are not the user's
          loader.describe(name, out);
        }
      }
      return out;
    } catch (IOException | Failure e) {
      return new WireWriter().text(Failure.explain(e));
    }
  }

  private void describe(String name, WireWriter out) throws IOException {
    Class<?> type;
    try {
      type = loadClass(name);
    } catch (ClassNotFoundException | NoClassDefFoundError | IncompatibleClassChangeError | SecurityException e) {
      return; // a shaded jar has many classes whose own libraries are absent
    } catch (LinkageError e) {
      if (name.startsWith("META-INF.") || name.endsWith("module-info")) {
        return;
      }
      throw new Failure(Failure.Cause.REFUSED, name + " cannot be loaded: " + Failure.explain(e), e);
    }
    FunctionBase base = FunctionBase.of(type);
    if (base == null || name.matches(".*\\$\\d.*")) { // no query can name an anonymous class
      return;
    }
    Description description = type.getAnnotation(Description.class);
    out.text(name).tag(base.kind);
    if (description == null) {
      out.text("").text("").text("");
    } else {
      out.text(description.name()).text(description.value()).text(description.extended());
    }
    out.text(SideEffects.of(name, compiled, (Library) getParent())).texts(signatures(type, base.signature));
  }

  /** Returns each method's parameters as columns, such as "a0 string, a1 int". */
  private static Set<String> signatures(Class<?> type, String methodName) {
    Set<String> signatures = new TreeSet<>();
    if (methodName == null) {
      return signatures;
    }
    try {
      List<Class<?>> holders = new ArrayList<>(Arrays.asList(type.getClasses()));
      holders.add(type);
      for (Class<?> holder : holders) {
        for (Method method : holder.getMethods()) {
          if (method.getName().equals(methodName)) {
            signatures.add(columnsOf(method));
          }
        }
      }
    } catch (RuntimeException | LinkageError e) {
      signatures.clear(); // the function is asked instead, and then says what it lacks
    }
    return signatures;
  }

  private static String columnsOf(Method method) {
    List<String> columns = new ArrayList<>();
    for (TypeInfo type : TypeInfoUtils.getParameterTypeInfos(method, method.getParameterCount())) {
      columns.add("a" + columns.size() + " " + type.getTypeName().replace("unknown", "string"));
    }
    return String.join(", ", columns);
  }

  /** What was just compiled hides an older build on the class path. */
  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    byte[] bytes = compiled.get(name);
    if (bytes == null) {
      return getParent().loadClass(name);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
  }
}
