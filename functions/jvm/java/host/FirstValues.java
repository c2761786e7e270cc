package udaflab.host;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;

/** What a function's statics hold just after loading, by which a task that never wrote to them is known. */
final class FirstValues {
  /** Deeper than this, a value counts as changed; so does a cycle. */
  private static final int MAX_DEPTH = 4;

  /** No call is ever made on its classes. */
  private final TaskLoader untouched;

  FirstValues(Code code) {
    untouched = new TaskLoader(code);
  }

  /** Reports whether each of a task's statics is known to be as loading left it. */
  synchronized boolean areKeptBy(TaskLoader task) {
    Console console = Console.redirect(null);
    try {
      for (Field field : Statics.readable(task)) {
        Object held = field.get(null);
        if (!isSame(held, held, MAX_DEPTH)) { // which spares loading a class whose statics cannot be compared
          return false;
        }
        Class<?> twin = untouched.loadClass(field.getDeclaringClass().getName());
        if (!isSame(held, Members.field(twin, field.getName()).get(null), MAX_DEPTH)) {
          return false;
        }
      }
      return true;
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return false;
    } finally {
      Console.redirect(console);
    }
  }

  /** Knows only values whose whole state it can see: immutable ones, and Java's own collections of them. */
  private static boolean isSame(Object a, Object b, int depth) {
    if (a == null || b == null) {
      return a == b;
    }
    Class<?> type = a.getClass();
    if (type != b.getClass() || depth == 0) {
      return false;
    } else if (Statics.isImmutable(type)) {
      return a.equals(b) || a instanceof java.util.regex.Pattern && a.toString().equals(b.toString());
    } else if (type.isArray()) {
      boolean same = Array.getLength(a) == Array.getLength(b);
      for (int i = 0; same && i < Array.getLength(a); i++) {
        same = isSame(Array.get(a, i), Array.get(b, i), depth - 1);
      }
      return same;
    } else if (Fields.isJavas(type) && a instanceof Map) {
      Map<?, ?> first = (Map<?, ?>) a;
      Map<?, ?> second = (Map<?, ?>) b;
      return areSame(first.keySet(), second.keySet(), depth) && areSame(first.values(), second.values(), depth);
    }
    return Fields.isJavas(type) && a instanceof Collection && areSame((Collection<?>) a, (Collection<?>) b, depth);
  }

  private static boolean areSame(Collection<?> a, Collection<?> b, int depth) {
    Iterator<?> others = b.iterator();
    return a.size() == b.size() && a.stream().allMatch(element -> isSame(element, others.next(), depth - 1));
  }
}
