package udaflab.host;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** Finds sources for the compiler, notes which it reads, and keeps the classes that it writes. */
final class SourceFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
  final Set<String> read = new LinkedHashSet<>();
  final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

  private final File main;
  private final String mainPackage;
  private final List<String> roots;
  private final Map<String, String> texts;

  SourceFiles(
      StandardJavaFileManager jars, File main, String mainPackage, List<String> roots, Map<String, String> texts) {
    super(jars);
    this.main = main;
    this.mainPackage = mainPackage;
    this.roots = roots;
    this.texts = texts;
  }

  JavaFileObject main() {
    return new Source(main, mainPackage);
  }

  /** The main file's neighbours count as its package, even if their folder is not named for it. */
  @Override
  public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    if (location != StandardLocation.SOURCE_PATH) {
      return super.list(location, name, kinds, recurse);
    }
    Set<File> folders = new LinkedHashSet<>();
    if (name.equals(mainPackage)) {
      folders.add(main.getParentFile());
    }
    roots.forEach(root -> folders.add(new File(root, name.replace('.', '/'))));
    List<JavaFileObject> sources = new ArrayList<>();
    for (File folder : folders) {
      File[] files = folder.listFiles((parent, file) -> file.endsWith(".java") && !file.contains("-"));
      for (File file : files == null ? new File[0] : files) {
        sources.add(new Source(file, name));
      }
    }
    return sources;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof Source ? ((Source) file).className : super.inferBinaryName(location, file);
  }

  @Override
  public boolean isSameFile(FileObject a, FileObject b) {
    return a.toUri().equals(b.toUri());
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
    return new SimpleJavaFileObject(new File(name).toURI(), kind) {
      @Override
      public OutputStream openOutputStream() {
        return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
      }
    };
  }

  private final class Source extends SimpleJavaFileObject {
    private final File file;
    private final String className;

    Source(File file, String packageName) {
      super(file.toURI(), JavaFileObject.Kind.SOURCE);
      this.file = file;
      className = (packageName.isEmpty() ? "" : packageName + ".") + file.getName().replaceFirst("\\.java$", "");
    }

    @Override
    public String getName() {
      return file.getPath();
    }

    /** Go decodes. If it has not sent this file, it asks again unless UTF-8 was right. */
    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      read.add(file.getPath());
      String sent = texts.get(file.getPath());
      return sent != null ? sent : new String(Files.readAllBytes(file.toPath()), StandardCharsets.UTF_8);
    }
  }
}
