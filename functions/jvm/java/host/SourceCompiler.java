package udaflab.host;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles a source, and those that it uses, in memory. */
final class SourceCompiler {
  private static final List<String> OPTIONS = Arrays.asList("-g", "-proc:none", "-nowarn", "-Xprefer:source");

  /** Kept from one compilation to the next, with the jars that it has opened. */
  private static StandardJavaFileManager jars;
  private static String jarsVersion;

  private SourceCompiler() {}

  /** Replies with each error after a 1, then a 0, the sources that were read, and the classes. */
  static synchronized WireWriter compile(WireReader in) {
    File main = new File(in.readText());
    String mainPackage = in.readText();
    List<String> roots = in.readTexts();
    List<File> classpath = in.readTexts().stream().map(File::new).collect(Collectors.toList());
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager opened = open(compiler, classpath, in.readText());
    SourceFiles files = new SourceFiles(opened, main, mainPackage, roots, in.readTextMap());
    WireWriter out = new WireWriter();
    List<JavaFileObject> units = Arrays.asList(files.main());
    compiler.getTask(new StringWriter(), files, found -> writeError(out, found), OPTIONS, null, units).call();
    out.number(0).texts(files.read).number(files.classes.size());
    files.classes.forEach((name, bytes) -> out.text(name).bytes(bytes.toByteArray(), bytes.size()));
    return out;
  }

  private static StandardJavaFileManager open(JavaCompiler compiler, List<File> classpath, String version) {
    try {
      if (!version.equals(jarsVersion)) {
        if (jars != null) {
          jars.close();
        }
        jars = compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        jarsVersion = version;
      }
      jars.setLocation(StandardLocation.CLASS_PATH, classpath);
      jars.setLocation(StandardLocation.SOURCE_PATH, Collections.emptyList());
      return jars;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void writeError(WireWriter out, Diagnostic<? extends JavaFileObject> found) {
    if (found.getKind() == Diagnostic.Kind.ERROR) {
      out.number(1).text(found.getSource() == null ? "" : found.getSource().getName());
      out.number(found.getStartPosition()).number(found.getEndPosition());
      out.text(String.valueOf(found.getCode())).text(found.getMessage(Locale.ROOT));
    }
  }
}
