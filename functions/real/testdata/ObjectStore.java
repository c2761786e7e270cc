import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** The local disk as store:, where a file appears only when it is closed, as on S3. */
public class ObjectStore extends RawLocalFileSystem {
  @Override
  public URI getUri() {
    return URI.create("store:///");
  }

  @Override
  public FSDataOutputStream create(Path path, boolean overwrite) throws IOException {
    java.nio.file.Path file = Paths.get(path.toUri().getPath());
    ByteArrayOutputStream held =
        new ByteArrayOutputStream() {
          @Override
          public void close() throws IOException {
            Files.createDirectories(file.getParent());
            Files.write(file, toByteArray());
          }
        };
    return new FSDataOutputStream(held, null);
  }
}
