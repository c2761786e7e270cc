import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.*;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.*;

import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.*;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.*;
import org.apache.hadoop.hive.serde2.typeinfo.*;

/** The sum of some numbers, which is whole if they are. */
@SuppressWarnings("deprecation")
public class Total extends AbstractGenericUDAFResolver {
  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] types)
      throws UDFArgumentException {
    switch (types.length == 1 ? types[0].getTypeName() : "") {
      case "int": case "bigint": return new WholeTotal();
      case "float": case "double": return new DoubleTotal();
      default: throw new UDFArgumentException("total takes one number");
    }
  }

  static class Sum extends GenericUDAFEvaluator.AbstractAggregationBuffer {
    Number sum;
  }

  /** Adds in a long, so that no digit is lost. */
  public static class WholeTotal extends Adder {
    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] params)
        throws HiveException {
      super.init(mode, params);
      input = (PrimitiveObjectInspector) params[0];
      return javaLongObjectInspector;
    }

    @Override
    Number add(Number sum, Object value) {
      return sum.longValue() + getLong(value, input);
    }
  }

  /** Adds in a double. */
  public static class DoubleTotal extends Adder {
    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] params)
        throws HiveException {
      super.init(mode, params);
      input = (PrimitiveObjectInspector) params[0];
      return javaDoubleObjectInspector;
    }

    @Override
    Number add(Number sum, Object value) {
      return sum.doubleValue() + getDouble(value, input);
    }
  }

  /** What the two have in common. A partial is a sum, so it is added as a row is. */
  public abstract static class Adder extends GenericUDAFEvaluator {
    PrimitiveObjectInspector input;

    abstract Number add(Number sum, Object value);

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new Sum();
    }

    @Override
    public void reset(AggregationBuffer buffer) {
      ((Sum) buffer).sum = null;
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] args) {
      merge(buffer, args[0]);
    }

    @Override
    public Object terminatePartial(AggregationBuffer buffer) {
      return ((Sum) buffer).sum;
    }

    @Override
    public void merge(AggregationBuffer buffer, Object partial) {
      Sum b = (Sum) buffer;
      if (partial != null) {
        b.sum = add(b.sum == null ? 0 : b.sum, partial);
      }
    }

    @Override
    public Object terminate(AggregationBuffer buffer) {
      return ((Sum) buffer).sum;
    }
  }
}
