package probes;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

/** Gives the evaluator that its last argument, a constant, names; with one argument, a plain sum. */
@SuppressWarnings("deprecation")
public class Probe extends AbstractGenericUDAFResolver {
  static int resolved;

  @Override
  public GenericUDAFEvaluator getEvaluator(GenericUDAFParameterInfo info) throws UDFArgumentException {
    ObjectInspector[] params = info.getParameterObjectInspectors();
    resolved++;
    String name = params.length == 1 ? "sum" : "" + ((ConstantObjectInspector) params[1]).getWritableConstantValue();
    switch (name) {
      case "sum":
        return new Base();
      case "setting":
        return new Setting().set();
      case "kept setting":
        return new KeptSetting().set();
      case "unserialisable":
        return new Unserialisable();
      case "inner":
        return new Inner();
      case "no super.init":
        return new NoSuperInit();
      case "configured":
        return new Configured();
      case "keeps":
        return new Keeps();
      case "state":
        return new State();
      case "trouble":
        return new Trouble();
      default:
        throw new UDFArgumentException("no probe is called " + name);
    }
  }

  public static class Setting extends Base {
    int setting;

    Setting set() {
      setting = 7;
      return this;
    }
  }

  public static class KeptSetting extends Setting implements Serializable {
    private static final long serialVersionUID = 1L;
  }

  public static class Unserialisable extends Base implements Serializable {
    private static final long serialVersionUID = 1L;
    final List<String> names = Collections.unmodifiableList(new ArrayList<>(Arrays.asList("a")));
  }

  public class Inner extends Base {}

  public static class NoSuperInit extends Base {
    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] params) {
      inputs = params;
      return PrimitiveObjectInspectorFactory.javaLongObjectInspector;
    }

    @Override
    public void iterate(AggregationBuffer buf, Object[] args) {
      ((Sum) buf).sum += 1000;
    }
  }

  public static class Configured extends Base {
    String setting;

    @Override
    public void configure(MapredContext context) {
      setting = context.getJobConf().get("probe.setting");
    }
  }

  /** Keeps its first argument without copying it. */
  public static class Keeps extends Base {
    Object first;
    String form;

    @Override
    public void iterate(AggregationBuffer buf, Object[] args) {
      merge(buf, args[0]);
    }

    @Override
    public void merge(AggregationBuffer buf, Object value) {
      first = first == null ? value : first;
      form = value.getClass().getSimpleName();
    }
  }
}
