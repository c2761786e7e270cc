package udaflab.host;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.stream.Stream;

/** Reflection, whatever a member's access. */
final class Members {
  private Members() {}

  static Field field(Class<?> type, String name) throws NoSuchFieldException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Makes an object as Hive does, with the constructor that takes nothing. */
  static Object construct(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  /** Fails for a function's class that Spark cannot construct, though Hive can. */
  static void requirePublic(Class<?> type) {
    boolean hasConstructor = Stream.of(type.getConstructors()).anyMatch(made -> made.getParameterCount() == 0);
    if (!hasConstructor || !Modifier.isPublic(type.getModifiers())) {
      String need = "a public class with a public constructor that takes no arguments";
      throw new Failure(Failure.Cause.UNSERIALISED, "Spark cannot make " + type.getName() + ": it needs " + need, null);
    }
  }

  /** Returns the public method of that name that is declared lowest in type's hierarchy, or null. */
  static Method lowest(Class<?> type, String name) {
    Method lowest = null;
    for (Method method : type.getMethods()) {
      if (method.getName().equals(name) && !method.isBridge()) {
        boolean isLower = lowest == null || lowest.getDeclaringClass().isAssignableFrom(method.getDeclaringClass());
        lowest = isLower ? method : lowest;
      }
    }
    return lowest;
  }
}
