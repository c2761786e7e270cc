package udaflab.recorder;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Where an attempt's lines go. That is one file, except that an object store shows nothing of a file until it is
 * closed. There each save closes a numbered part, so that a task that dies still leaves its calls.
 */
final class LogFiles {
  private final Path folder;
  private final Attempt attempt;
  private final FileSystem system;
  private final boolean showsOpenFiles;
  private FSDataOutputStream out;
  private int parts;

  LogFiles(String folder, Attempt attempt, Configuration conf) throws IOException {
    this.folder = new Path(folder);
    this.attempt = attempt;
    FileSystem found = this.folder.getFileSystem(conf);
    // Checksums would hold back the last lines.
    system = found instanceof LocalFileSystem ? ((LocalFileSystem) found).getRawFileSystem() : found;
    showsOpenFiles = Arrays.asList("file", "hdfs", "viewfs").contains(found.getUri().getScheme());
  }

  /** Returns how long lines may wait to be saved. */
  long patienceMillis() {
    return showsOpenFiles ? 100 : 5000;
  }

  void save(String lines) throws IOException {
    if (out == null) {
      out = system.create(new Path(folder, String.format("%s.%05d.jsonl", attempt.id(), parts++)), false);
      out.write(attempt.header().line().getBytes(StandardCharsets.UTF_8));
    }
    out.write(lines.getBytes(StandardCharsets.UTF_8));
    if (showsOpenFiles) {
      out.flush();
      out.hflush();
    } else {
      closePart();
    }
  }

  void closePart() throws IOException {
    FSDataOutputStream open = out;
    out = null;
    if (open != null) {
      open.close();
    }
  }
}
