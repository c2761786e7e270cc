import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory.*;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.*;

import java.util.*;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.*;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.*;

/**
 * legs(route) makes a row for each leg of a route: "OSL-AMS-LIM" gives (OSL, AMS) and (AMS, LIM).
 *
 * <ul>
 *   <li>The columns are two strings, origin and destination.
 *   <li>A route with only one stop, or a NULL route, gives no rows.
 *   <li>Anything but one string is refused with an UDFArgumentException whose message has the words
 *       "one string".
 * </ul>
 *
 * The imports above are all that it needs.
 */
public class Legs extends GenericUDTF {
}
