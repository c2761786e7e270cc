package udaflab.recorder;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.apache.hadoop.hive.common.type.HiveBaseChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.lazy.LazyPrimitive;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.Writable;

/** Writes Java objects by their fields, at a cost that does not grow with them. It runs none of the user's code. */
final class State {
  private static final int MAX_ELEMENTS = 200;
  private static final int MAX_DEPTH = 12;

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<List<Field>>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          if (!isJavas(type) && type != GenericUDAFEvaluator.class && type != GenericUDTF.class) {
            fields.addAll(get(type.getSuperclass()));
            for (Field field : type.getDeclaredFields()) {
              if (!field.isSynthetic() && !Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                fields.add(field);
              }
            }
          }
          return fields;
        }
      };

  private final Json json;
  private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>(4));
  private int objectsLeft = 2000;

  State(Json json) {
    this.json = json;
  }

  /** Returns buffer, or the object inside it in which an old-style UDAF keeps its state. */
  static Object usersBuffer(Object buffer) {
    if (!buffer.getClass().getName().endsWith("GenericUDAFBridgeEvaluator$UDAFAgg")) {
      return buffer;
    }
    return read(FIELDS.get(buffer.getClass()).get(0), buffer);
  }

  void write(Object object) {
    int start = json.length();
    objectsLeft--;
    try {
      Object plain = unwrap(object);
      if (!writeScalar(plain)) {
        writeComposite(plain);
      }
    } catch (RuntimeException | LinkageError e) { // such as a collection that another thread is changing
      json.truncate(start);
      json.kind("opaque", object.getClass().getSimpleName());
    }
  }

  void writeFields(Object object) {
    List<Field> fields;
    try {
      fields = FIELDS.get(object.getClass());
    } catch (RuntimeException | LinkageError typeOfAFieldIsMissing) {
      fields = Collections.emptyList();
    }
    json.openKind("struct").openList();
    for (Field field : fields) {
      json.string(field.getName());
      write(read(field, object));
    }
    json.closeList().closeKind();
  }

  private static Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Object unwrap(Object object) {
    Object inner = object instanceof LazyPrimitive ? ((LazyPrimitive<?, ?>) object).getWritableObject() : object;
    if (inner instanceof org.apache.hadoop.io.DoubleWritable) {
      return ((org.apache.hadoop.io.DoubleWritable) inner).get();
    }
    PrimitiveObjectInspectorUtils.PrimitiveTypeEntry entry =
        inner instanceof Writable
            ? PrimitiveObjectInspectorUtils.getTypeEntryFromPrimitiveWritableClass(inner.getClass())
            : null;
    return entry == null
        ? inner
        : PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(entry.primitiveCategory)
            .getPrimitiveJavaObject(inner);
  }

  private boolean writeScalar(Object object) {
    if (object == null || object instanceof Boolean) {
      json.raw(String.valueOf(object));
    } else if (object instanceof Enum) {
      json.string(((Enum<?>) object).name());
    } else if (object instanceof Double || object instanceof Float) {
      json.kind(object instanceof Float ? "float" : "double", object.toString());
    } else if (object instanceof BigDecimal) {
      json.kind("decimal", ((BigDecimal) object).toPlainString());
    } else if (object instanceof BigInteger || object instanceof HiveDecimal) {
      json.kind("decimal", object.toString());
    } else if (object instanceof byte[]) {
      json.kind("binary", Base64.getEncoder().encodeToString((byte[]) object));
    } else if (object instanceof ObjectInspector) {
      json.kind("opaque", "inspector of " + ((ObjectInspector) object).getTypeName());
    } else if (!isJavas(object.getClass()) && !isHadoops(object.getClass())) {
      return false;
    } else if (object instanceof Number) {
      json.raw(Long.toString(((Number) object).longValue()));
    } else if (object instanceof CharSequence || object instanceof Character || object instanceof HiveBaseChar) {
      json.string(object.toString());
    } else {
      return writeTime(object);
    }
    return true;
  }

  /** Hive has classes of its own for these from version 3, so they are known by name. */
  private boolean writeTime(Object object) {
    String name = object.getClass().getSimpleName();
    if (object.getClass() == java.util.Date.class) {
      json.kind("timestamp", new java.sql.Timestamp(((java.util.Date) object).getTime()).toString());
    } else if (name.equals("Date") || name.equals("Timestamp")) {
      json.kind(name.equals("Date") ? "date" : "timestamp", object.toString());
    } else {
      return false;
    }
    return true;
  }

  private void writeComposite(Object object) {
    if (objectsLeft < 0 || enclosing.size() >= MAX_DEPTH) {
      json.kind("opaque", "…");
    } else if (!enclosing.add(object)) {
      json.kind("opaque", "cycle to " + object.getClass().getSimpleName());
    } else {
      try {
        writeMembers(object);
      } finally {
        enclosing.remove(object);
      }
    }
  }

  private void writeMembers(Object object) {
    Class<?> type = object.getClass();
    if (type.isArray()) {
      writeElements(Array.getLength(object), true, i -> write(Array.get(object, i)));
    } else if (object instanceof ArrayList && isJavas(type)) {
      writeElements(((List<?>) object).size(), true, i -> write(((List<?>) object).get(i)));
    } else if (object instanceof Collection && isJavas(type)) {
      Iterator<?> elements = ((Collection<?>) object).iterator();
      writeElements(((Collection<?>) object).size(), false, i -> write(elements.next()));
    } else if (object instanceof Map && isJavas(type)) {
      Iterator<? extends Map.Entry<?, ?>> entries = ((Map<?, ?>) object).entrySet().iterator();
      json.openKind("map");
      writeElements(((Map<?, ?>) object).size(), false, i -> writeEntry(entries.next()));
      json.closeKind();
    } else if (isJavas(type) || isHadoops(type) && !type.getName().contains(".ql.udf.")) {
      json.kind("opaque", type.getSimpleName());
    } else {
      writeFields(object);
    }
  }

  private void writeEntry(Map.Entry<?, ?> entry) {
    write(entry.getKey());
    write(entry.getValue());
  }

  /** Writes the first elements and how many were left out, and the last ones too if they are quick to reach. */
  private void writeElements(int size, boolean indexed, IntConsumer element) {
    int head = size <= MAX_ELEMENTS ? size : indexed ? MAX_ELEMENTS / 2 : MAX_ELEMENTS;
    json.openList();
    for (int i = 0; i < head; i++) {
      element.accept(i);
    }
    if (head < size) {
      json.kind("elided", Integer.toString(size - MAX_ELEMENTS));
      for (int i = size - MAX_ELEMENTS + head; i < size; i++) {
        element.accept(i);
      }
    }
    json.closeList();
  }

  private static boolean isJavas(Class<?> type) {
    return type.getClassLoader() == null || type.getName().startsWith("java.");
  }

  private static boolean isHadoops(Class<?> type) {
    return type.getName().startsWith("org.apache.hadoop.");
  }
}
