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

/**
 * weighted_mean(value, weight) is the sum of value * weight, over the sum of the weights, as a double.
 *
 * <ul>
 *   <li>Both arguments are numbers, of any type. Another count of arguments is refused with an
 *       UDFArgumentException whose message has the words "two numbers".
 *   <li>A row in which either is NULL is ignored.
 *   <li>If the weights add up to 0, as they do with no rows, the answer is NULL.
 * </ul>
 */
@SuppressWarnings("deprecation")
public class WeightedMean extends AbstractGenericUDAFResolver {
  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] types) throws UDFArgumentException {
    if (types.length != 2
        || !(types[0] instanceof PrimitiveTypeInfo && types[1] instanceof PrimitiveTypeInfo)) {
      throw new UDFArgumentException("weighted_mean takes two numbers");
    }
    return new Evaluator();
  }

  static class State extends GenericUDAFEvaluator.AbstractAggregationBuffer {
    double sum;
    double weight;
  }

  public static class Evaluator extends GenericUDAFEvaluator {
    private ObjectInspector[] inputs; // of a row's two arguments, or of one partial

    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] params) throws HiveException {
      super.init(mode, params);
      inputs = params;
      ObjectInspector number = javaDoubleObjectInspector;
      if (mode == Mode.FINAL || mode == Mode.COMPLETE) {
        return number;
      }
      return getStandardStructObjectInspector(
          Arrays.asList("sum", "weight"), Arrays.asList(number, number));
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new State();
    }

    @Override
    public void reset(AggregationBuffer buffer) {
      ((State) buffer).sum = 0;
      ((State) buffer).weight = 0;
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] args) {
      if (args[0] != null && args[1] != null) {
        double weight = number(args[1], inputs[1]);
        ((State) buffer).sum += number(args[0], inputs[0]) * weight;
        ((State) buffer).weight += weight;
      }
    }

    @Override
    public Object terminatePartial(AggregationBuffer buffer) {
      return new Object[] {((State) buffer).sum, ((State) buffer).weight};
    }

    @Override
    public void merge(AggregationBuffer buffer, Object partial) {
      if (partial != null) {
        ((State) buffer).sum += field(partial, "sum");
        ((State) buffer).weight += field(partial, "weight");
      }
    }

    @Override
    public Object terminate(AggregationBuffer buffer) {
      State state = (State) buffer;
      return state.weight == 0 ? null : (Object) (state.sum / state.weight);
    }

    private double field(Object partial, String name) {
      StructObjectInspector struct = (StructObjectInspector) inputs[0];
      StructField field = struct.getStructFieldRef(name);
      return number(struct.getStructFieldData(partial, field), field.getFieldObjectInspector());
    }

    private static double number(Object value, ObjectInspector inspector) {
      return getDouble(value, (PrimitiveObjectInspector) inspector);
    }
  }
}
