package udaflab.host;

import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/**
 * Compiles a source that uses no other, and keeps what it has read of the libraries for the next edit, as jshell does.
 * It sees no other source, since it would remember those too. It serves one class path.
 */
final class WarmCompiler extends ForwardingJavaFileManager<StandardJavaFileManager> {
  private static final String POOL = "com.sun.tools.javac.api.JavacTaskPool";

  /** Every package in which the compiler has looked for sources. It looks in each only once. */
  private final Set<String> packages = new HashSet<>();
  private Object pool;
  private SourceFiles files;

  WarmCompiler(StandardJavaFileManager jars) {
    super(jars);
  }

  /** Reports whether files now has its classes. If not, only a new compiler can tell what is wrong, if anything. */
  boolean compile(SourceFiles files, List<String> options) {
    this.files = files;
    boolean compiled;
    try {
      compiled = !files.mayUseOthersIn(packages) && run(options) && !files.mayUseOthersIn(packages);
    } catch (ReflectiveOperationException e) { // Java 8 has no pool, and a crash arrives wrapped
      compiled = false;
    }
    if (!compiled) {
      files.classes.clear();
    }
    return compiled;
  }

  private boolean run(List<String> options) throws ReflectiveOperationException {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    Class<?> worker = loader.loadClass(POOL + "$Worker");
    if (pool == null) {
      pool = loader.loadClass(POOL).getConstructor(int.class).newInstance(1);
    }
    InvocationHandler call = (proxy, method, args) -> ((JavaCompiler.CompilationTask) args[0]).call();
    Object work = Proxy.newProxyInstance(loader, new Class<?>[] {worker}, call);
    Method getTask = Members.lowest(pool.getClass(), "getTask");
    DiagnosticCollector<JavaFileObject> unread = new DiagnosticCollector<>();
    return (Boolean) getTask.invoke(pool, new StringWriter(), this, unread, options, null, files.units, work);
  }

  @Override
  public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    if (location != StandardLocation.SOURCE_PATH) {
      return super.list(location, name, kinds, recurse);
    }
    packages.add(name);
    return Collections.emptyList();
  }

  /** The compiler would open every jar, the host's too, to look for plugins. */
  @Override
  public ClassLoader getClassLoader(Location location) {
    return new URLClassLoader(new URL[0], null);
  }

  @Override
  public boolean isSameFile(FileObject a, FileObject b) {
    return files.isSameFile(a, b);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
    return files.getJavaFileForOutput(location, name, kind, sibling);
  }
}
