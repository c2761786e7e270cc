package udaflab.host;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * The HDFS that functions see, through core-site.xml. It holds the scenario's files, in front of
 * the local disk, and cannot be written.
 */
public final class ScenarioFileSystem extends FileSystem {
  private URI uri;
  private Path workingDirectory = new Path("/user/hive");

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    super.initialize(name, conf);
    uri = name.resolve("/");
  }

  @Override
  public URI getUri() {
    return uri;
  }

  @Override
  public Path getWorkingDirectory() {
    return workingDirectory;
  }

  @Override
  public void setWorkingDirectory(Path folder) {
    workingDirectory = folder;
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return new FSDataInputStream(new Contents(read(absolute(path))));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    String name = absolute(path);
    boolean isFolder = !children(name).isEmpty();
    return new FileStatus(isFolder ? 0 : read(name).length, isFolder, 1, 128 << 20, 0, makeQualified(path));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    List<FileStatus> statuses = new ArrayList<>();
    for (String child : children(absolute(path))) {
      statuses.add(getFileStatus(new Path(path, child)));
    }
    return statuses.isEmpty() ? new FileStatus[] {getFileStatus(path)} : statuses.toArray(new FileStatus[0]);
  }

  private String absolute(Path path) {
    return new Path(workingDirectory, path).toUri().getPath();
  }

  private static Map<String, String> files() {
    Map<String, String> files = new TreeMap<>();
    Map<String, String> given = TaskProcess.current().files;
    given.forEach((name, text) -> files.put(new Path("/user/hive", name).toUri().getPath(), text));
    return files;
  }

  private static byte[] read(String name) throws IOException {
    String text = files().get(name);
    if (text != null) {
      return text.getBytes(StandardCharsets.UTF_8);
    } else if (new File(name).isFile()) {
      return Files.readAllBytes(new File(name).toPath());
    }
    throw new FileNotFoundException("File does not exist: " + name);
  }

  private static Set<String> children(String folder) {
    String prefix = folder.endsWith("/") ? folder : folder + "/";
    String[] local = new File(folder).list();
    Stream<String> below = files().keySet().stream().filter(name -> name.startsWith(prefix));
    Stream<String> given = below.map(name -> name.substring(prefix.length()).split("/")[0]);
    Stream<String> onDisk = local == null ? Stream.empty() : Stream.of(local);
    return Stream.concat(given, onDisk).collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public FSDataOutputStream create(
      Path path, FsPermission permission, boolean overwrite, int bufferSize, short replication, long blockSize,
      Progressable progress)
      throws IOException {
    throw readOnly(path);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) throws IOException {
    throw readOnly(path);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    throw readOnly(from);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    throw readOnly(path);
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    throw readOnly(path);
  }

  private static IOException readOnly(Path path) {
    return new IOException("the simulated HDFS cannot be changed: " + path);
  }

  private static final class Contents extends FSInputStream {
    private final ByteBuffer bytes;

    Contents(byte[] contents) {
      bytes = ByteBuffer.wrap(contents);
    }

    @Override
    public int read() {
      return bytes.hasRemaining() ? bytes.get() & 0xff : -1;
    }

    @Override
    public int available() {
      return bytes.remaining();
    }

    @Override
    public void seek(long position) {
      bytes.position((int) position);
    }

    @Override
    public long getPos() {
      return bytes.position();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }
  }
}
