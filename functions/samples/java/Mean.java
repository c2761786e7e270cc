import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory.*;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.*;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.*;

import java.util.*;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.*;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.*;
import org.apache.hadoop.hive.serde2.typeinfo.*;

/** The average of the values that are not NULL. */
@SuppressWarnings("deprecation")
public class Mean extends AbstractGenericUDAFResolver {
  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] types)
      throws UDFArgumentException {
    if (types.length != 1 || !(types[0] instanceof PrimitiveTypeInfo)) {
      throw new UDFArgumentException("mean takes one number");
    }
    return new Evaluator();
  }

  static class State extends GenericUDAFEvaluator.AbstractAggregationBuffer {
    long count;
    double sum;
  }

  public static class Evaluator extends GenericUDAFEvaluator {
    private static final ObjectInspector PARTIAL = getStandardStructObjectInspector(
        Arrays.asList("count", "sum"),
        Arrays.<ObjectInspector>asList(javaLongObjectInspector, javaDoubleObjectInspector));

    private PrimitiveObjectInspector rows;
    private StructObjectInspector partials;

    @Override
    public ObjectInspector init(Mode m, ObjectInspector[] in) throws HiveException {
      super.init(m, in);
      if (m == Mode.PARTIAL1 || m == Mode.COMPLETE) {
        rows = (PrimitiveObjectInspector) in[0];
      } else {
        partials = (StructObjectInspector) in[0];
      }
      boolean last = m == Mode.FINAL || m == Mode.COMPLETE;
      return last ? javaDoubleObjectInspector : PARTIAL;
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new State();
    }

    @Override
    public void reset(AggregationBuffer buffer) {
      ((State) buffer).count = 0;
      ((State) buffer).sum = 0;
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] args) {
      if (args[0] != null) {
        ((State) buffer).count++;
        ((State) buffer).sum += getDouble(args[0], rows);
      }
    }

    @Override
    public Object terminatePartial(AggregationBuffer buffer) {
      State state = (State) buffer;
      return new Object[] {state.count, state.sum};
    }

    @Override
    public void merge(AggregationBuffer buffer, Object partial) {
      if (partial != null) {
        List<Object> data = partials.getStructFieldsDataAsList(partial);
        ((State) buffer).count += getLong(data.get(0), field("count"));
        ((State) buffer).sum += getDouble(data.get(1), field("sum"));
      }
    }

    @Override
    public Object terminate(AggregationBuffer buffer) {
      State state = (State) buffer;
      return state.count == 0 ? null : (Object) (state.sum / state.count);
    }

    private PrimitiveObjectInspector field(String name) {
      return (PrimitiveObjectInspector) partials.getStructFieldRef(name).getFieldObjectInspector();
    }
  }
}
