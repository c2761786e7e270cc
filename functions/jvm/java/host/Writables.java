package udaflab.host;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Turns plain values into Writables and standard collections of them, overwriting the same objects
 * each time. Hive's own converters would reorder a map, and know nothing of a bare NULL's type.
 */
final class Writables {
  private Writables() {}

  static ObjectInspector inspector(TypeInfo type) {
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type);
  }

  static ObjectInspector constantInspector(TypeInfo type, Object plain) {
    ObjectInspector inspector = inspector(type);
    Object value = plain == null ? null : converter(type).apply(plain);
    switch (type.getCategory()) {
      case LIST:
        return ObjectInspectorFactory.getStandardConstantListObjectInspector(
            ((ListObjectInspector) inspector).getListElementObjectInspector(), (List<?>) value);
      case MAP:
        MapObjectInspector map = (MapObjectInspector) inspector;
        return ObjectInspectorFactory.getStandardConstantMapObjectInspector(
            map.getMapKeyObjectInspector(), map.getMapValueObjectInspector(), (Map<?, ?>) value);
      default:
        boolean isConstant = inspector instanceof ConstantObjectInspector;
        return isConstant ? inspector : ObjectInspectorUtils.getConstantObjectInspector(inspector, value);
    }
  }

  /** The converter must not be given null. */
  static UnaryOperator<Object> converter(TypeInfo type) {
    switch (type.getCategory()) {
      case LIST:
        return listConverter(new Slots(i -> ((ListTypeInfo) type).getListElementTypeInfo()));
      case STRUCT:
        return listConverter(new Slots(((StructTypeInfo) type).getAllStructFieldTypeInfos()::get));
      case MAP:
        MapTypeInfo map = (MapTypeInfo) type;
        return mapConverter(new Slots(i -> map.getMapKeyTypeInfo()), new Slots(i -> map.getMapValueTypeInfo()));
      default:
        if (type.equals(TypeInfoFactory.voidTypeInfo)) {
          return UnaryOperator.identity();
        }
        ObjectInspector plain = TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(type);
        return ObjectInspectorConverters.getConverter(plain, inspector(type))::convert;
    }
  }

  private static UnaryOperator<Object> listConverter(Slots elements) {
    List<Object> list = new ArrayList<>();
    return plain -> {
      list.clear();
      for (Object element : (List<?>) plain) {
        list.add(elements.convert(list.size(), element));
      }
      return list;
    };
  }

  private static UnaryOperator<Object> mapConverter(Slots keys, Slots values) {
    Map<Object, Object> map = new LinkedHashMap<>();
    return plain -> {
      map.clear();
      Map<?, ?> entries = (Map<?, ?>) plain;
      entries.forEach((key, value) -> map.put(keys.convert(map.size(), key), values.convert(map.size(), value)));
      return map;
    };
  }

  /** A converter for each position in a collection. */
  private static final class Slots {
    private final IntFunction<TypeInfo> typeAt;
    private final List<UnaryOperator<Object>> converters = new ArrayList<>();

    Slots(IntFunction<TypeInfo> typeAt) {
      this.typeAt = typeAt;
    }

    Object convert(int position, Object plain) {
      if (position == converters.size()) {
        converters.add(converter(typeAt.apply(position)));
      }
      return plain == null ? null : converters.get(position).apply(plain);
    }
  }
}
