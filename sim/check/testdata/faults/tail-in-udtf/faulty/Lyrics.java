import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.io.Text;

/** A row for each word of a line. */
public class Lyrics extends GenericUDTF {
  private transient StringObjectInspector input;

  public StructObjectInspector initialize(ObjectInspector[] args) throws UDFArgumentException {
    if (!(args[0] instanceof StringObjectInspector)) {
      throw new UDFArgumentException("it takes a string");
    }
    input = (StringObjectInspector) args[0];
    ObjectInspector word = PrimitiveObjectInspectorFactory.javaStringObjectInspector;
    return ObjectInspectorFactory.getStandardStructObjectInspector(Arrays.asList("word"), Arrays.asList(word));
  }

  public void process(Object[] args) throws HiveException {
    if (args[0] != null) {
      Text line = input.getPrimitiveWritableObject(args[0]);
      for (String word : new String(line.getBytes(), StandardCharsets.UTF_8).trim().split(" ")) {
        forward(new Object[] {word});
      }
    }
  }

  public void close() {}
}
