package probes;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;

/** Splits text at semicolons. A word of "!" forwards a number instead. */
public class ProbeSplit extends GenericUDTF {
  private boolean forwardsOnClose;

  @Override
  public StructObjectInspector initialize(StructObjectInspector params) {
    forwardsOnClose = params.getAllStructFieldRefs().size() > 1;
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        Arrays.asList("w"), Arrays.asList(PrimitiveObjectInspectorFactory.writableStringObjectInspector));
  }

  @Override
  public void process(Object[] args) throws HiveException {
    if (args[0] != null && !args[0].toString().isEmpty()) {
      for (String word : args[0].toString().split(";", -1)) {
        forward(new Object[] {word.equals("!") ? 1 : new Text(word)});
      }
    }
  }

  @Override
  public void close() throws HiveException {
    if (forwardsOnClose) {
      forward(new Object[] {new Text("CLOSE")});
    }
  }
}
