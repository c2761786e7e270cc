import java.util.Collections;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;

/** The twin of probe_split.star, for the real engines. */
@SuppressWarnings("deprecation")
public class ProbeSplit extends GenericUDTF {
  private transient ObjectInspector[] inputs;

  @Override
  public void configure(MapredContext context) {}

  @Override
  public StructObjectInspector initialize(ObjectInspector[] params) {
    inputs = params;
    ObjectInspector word = PrimitiveObjectInspectorFactory.javaStringObjectInspector;
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        Collections.singletonList("w"), Collections.singletonList(word));
  }

  @Override
  public void process(Object[] args) throws HiveException {
    String text = ((StringObjectInspector) inputs[0]).getPrimitiveJavaObject(args[0]);
    if (text != null && !text.isEmpty()) {
      for (String word : text.split(";")) {
        forward(new Object[] {word});
      }
    }
  }

  @Override
  public void close() throws HiveException {
    if (inputs.length > 1) {
      forward(new Object[] {"CLOSE"});
    }
  }
}
