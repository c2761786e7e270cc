import java.io.File;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * An average that gives each partial half the weight, so its answer depends on the splits and on their order.
 * A NULL counts as 0. If a second argument names a file, the JVM that first meets a 13 deletes it and dies.
 */
@SuppressWarnings("deprecation")
public class Blend extends AbstractGenericUDAFResolver {
  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] types) {
    return new Evaluator();
  }

  static class Buffer extends GenericUDAFEvaluator.AbstractAggregationBuffer {
    double sum;
    long count;
  }

  public static class Evaluator extends GenericUDAFEvaluator {
    private PrimitiveObjectInspector input;

    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] params) throws HiveException {
      super.init(mode, params);
      input = (PrimitiveObjectInspector) params[0];
      return PrimitiveObjectInspectorFactory.javaDoubleObjectInspector;
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new Buffer();
    }

    @Override
    public void reset(AggregationBuffer buffer) {
      ((Buffer) buffer).sum = 0;
      ((Buffer) buffer).count = 0;
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] args) {
      double v = args[0] == null ? 0 : PrimitiveObjectInspectorUtils.getDouble(args[0], input);
      if (v == 13 && args.length > 1 && new File(args[1].toString()).delete()) {
        die();
      }
      ((Buffer) buffer).sum += v;
      ((Buffer) buffer).count++;
    }

    private static void die() {
      try {
        Thread.sleep(2000); // for the recorder to save what it has
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      Runtime.getRuntime().halt(137);
    }

    @Override
    public Object terminatePartial(AggregationBuffer buffer) {
      return terminate(buffer);
    }

    @Override
    public void merge(AggregationBuffer buffer, Object partial) {
      if (partial != null) {
        Buffer b = (Buffer) buffer;
        double other = PrimitiveObjectInspectorUtils.getDouble(partial, input);
        b.sum = b.count == 0 ? other : (b.sum / b.count + other) / 2;
        b.count = 1;
      }
    }

    @Override
    public Object terminate(AggregationBuffer buffer) {
      Buffer b = (Buffer) buffer;
      return b.count == 0 ? null : b.sum / b.count;
    }
  }
}
