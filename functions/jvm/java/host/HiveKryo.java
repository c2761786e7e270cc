package udaflab.host;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** The Kryo with which Hive copies a plan. It is reached by reflection, since most builds of Hive rename it. */
final class HiveKryo {
  private final Class<?> utilities = Class.forName("org.apache.hadoop.hive.ql.exec.SerializationUtilities");
  private final Class<?> kryoClass;
  private final Object kryo;

  HiveKryo(TaskLoader loader) throws ReflectiveOperationException {
    Method borrow = utilities.getMethod("borrowKryo");
    kryoClass = borrow.getReturnType();
    kryo = borrow.invoke(null);
    kryoClass.getMethod("setClassLoader", ClassLoader.class).invoke(kryo, loader);
  }

  byte[] write(Object object) throws ReflectiveOperationException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Method serialize = utilities.getMethod("serializePlan", kryoClass, Object.class, OutputStream.class);
    invoke(serialize, object, bytes, object.getClass());
    return bytes.toByteArray();
  }

  Object read(byte[] bytes, Class<?> type) throws ReflectiveOperationException {
    Method deserialize = utilities.getMethod("deserializePlan", kryoClass, InputStream.class, Class.class);
    return invoke(deserialize, new ByteArrayInputStream(bytes), type, type);
  }

  private Object invoke(Method method, Object first, Object second, Class<?> subject) throws IllegalAccessException {
    try {
      return method.invoke(null, kryo, first, second);
    } catch (InvocationTargetException e) {
      String message =
          String.format(
              "Hive copies %s to each task with Kryo, which failed: %s; "
                  + "mark the field transient, and set it when initialising",
              subject.getSimpleName(), Failure.explain(e.getCause()));
      throw new Failure(Failure.Cause.UNSERIALISED, message, e.getCause());
    }
  }
}
