package udaflab.recorder;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;

/**
 * The buffers that a task's log follows, by identity. The engine holds the user's own buffers and no wrappers,
 * so that it estimates their size as it always does. One that it drops is forgotten.
 */
final class Buffers {
  static final class Followed extends WeakReference<Object> {
    private final int hash;
    int number;
    /** The group's key as JSON, or null while that is not known. */
    String key;

    private Followed(Object buffer, ReferenceQueue<Object> queue) {
      super(buffer, queue);
      hash = System.identityHashCode(buffer);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      return this == other || other instanceof Followed && get() != null && get() == ((Followed) other).get();
    }
  }

  private final Map<Followed, Followed> followed = new HashMap<>();
  private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();
  private int count;

  /** Returns null for a buffer that is not followed. */
  Followed find(Object buffer) {
    return followed.isEmpty() ? null : followed.get(new Followed(buffer, null));
  }

  /** Follows a buffer under a new number. */
  Followed follow(Object buffer) {
    for (Reference<?> gone = dropped.poll(); gone != null; gone = dropped.poll()) {
      followed.remove(gone);
    }
    forget(buffer);
    Followed entry = new Followed(buffer, dropped);
    entry.number = ++count;
    followed.put(entry, entry);
    return entry;
  }

  void forget(Object buffer) {
    if (!followed.isEmpty()) {
      followed.remove(new Followed(buffer, null));
    }
  }
}
