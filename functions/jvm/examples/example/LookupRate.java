package example;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

@Description(
    name = "lookup_rate",
    value = "_FUNC_(amount, folder) - The sum of amounts, at the rate in a folder's settings file.")
@SuppressWarnings("deprecation") // AggregationBuffer, which Hive's methods still take
public class LookupRate extends AbstractGenericUDAFResolver {
  private static String folder = ""; // each process has its own

  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] types) {
    return new Evaluator();
  }

  static class Buffer extends GenericUDAFEvaluator.AbstractAggregationBuffer {
    double sum;
  }

  public static class Evaluator extends GenericUDAFEvaluator {
    private PrimitiveObjectInspector amounts; // of a row's amount, or of a partial
    private StringObjectInspector folders;

    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] params) throws HiveException {
      super.init(mode, params);
      amounts = (PrimitiveObjectInspector) params[0];
      if (mode == Mode.PARTIAL1 || mode == Mode.COMPLETE) {
        folders = (StringObjectInspector) params[1];
      }
      return PrimitiveObjectInspectorFactory.javaDoubleObjectInspector;
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new Buffer();
    }

    @Override
    public void reset(AggregationBuffer buf) {
      ((Buffer) buf).sum = 0;
    }

    @Override
    public void iterate(AggregationBuffer buf, Object[] args) {
      if (args[1] != null) {
        folder = folders.getPrimitiveJavaObject(args[1]);
      }
      merge(buf, args[0]);
    }

    @Override
    public Object terminatePartial(AggregationBuffer buf) {
      return ((Buffer) buf).sum;
    }

    @Override
    public void merge(AggregationBuffer buf, Object partial) {
      if (partial != null) {
        ((Buffer) buf).sum += PrimitiveObjectInspectorUtils.getDouble(partial, amounts);
      }
    }

    @Override
    public Object terminate(AggregationBuffer buf) throws HiveException {
      // Only a process that ran iterate knows the folder.
      Path path = new Path(folder + "settings.json");
      try (InputStream settings = FileSystem.get(new Configuration()).open(path)) {
        return ((Buffer) buf).sum * new ObjectMapper().readTree(settings).get("rate").asDouble();
      } catch (IOException e) {
        throw new HiveException(e);
      }
    }
  }
}
