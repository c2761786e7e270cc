import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.LongWritable;

/** The twin of probe_sum.star, for the real engines. */
@SuppressWarnings("deprecation")
public class ProbeSum extends AbstractGenericUDAFResolver {
  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] types) {
    return new Evaluator();
  }

  static class Buffer extends GenericUDAFEvaluator.AbstractAggregationBuffer {
    long sum;
  }

  public static class Evaluator extends GenericUDAFEvaluator {
    private transient PrimitiveObjectInspector input;

    @Override
    public void configure(MapredContext context) {}

    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] params) throws HiveException {
      super.init(mode, params);
      input = (PrimitiveObjectInspector) params[0];
      return PrimitiveObjectInspectorFactory.writableLongObjectInspector;
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new Buffer();
    }

    @Override
    public void reset(AggregationBuffer buffer) {
      ((Buffer) buffer).sum = 0;
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] args) {
      merge(buffer, args[0]);
    }

    @Override
    public Object terminatePartial(AggregationBuffer buffer) {
      return terminate(buffer);
    }

    @Override
    public void merge(AggregationBuffer buffer, Object partial) {
      ((Buffer) buffer).sum += partial == null ? 0 : PrimitiveObjectInspectorUtils.getLong(partial, input);
    }

    @Override
    public Object terminate(AggregationBuffer buffer) {
      return new LongWritable(((Buffer) buffer).sum);
    }

    @Override
    public void close() {}
  }
}
