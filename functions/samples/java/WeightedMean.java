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
 *
 * The imports above are all that it needs.
 */
@SuppressWarnings("deprecation")
public class WeightedMean extends AbstractGenericUDAFResolver {
}
