package udaflab.host;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Records the lines of one call, each with the variables as they are before it runs. */
final class Follower {
  private static final int MAX_LINES = Integer.getInteger("udaflab.lines");
  private static final int MAX_BYTES = 16 << 20;
  private static final Object UNASSIGNED = new Object();

  /** One running of a method. */
  private static final class Activation {
    Probes.Point at;
    /** Where the running of its present line began, or -1. */
    int lineStart = -1;
    int number;
    int depth;
    /** Of the JVM's stack, which has libraries on it too. */
    int height;
    List<Object> slots;
  }

  private final Batch batch;
  private final Instance instance;
  private final Call call;
  private final Deque<Activation> stack = new ArrayDeque<>();
  private final Set<String> withoutLines = new LinkedHashSet<>();
  private final Set<String> withoutNames = new LinkedHashSet<>();
  private final WireWriter lines = new WireWriter();
  private Activation lastToReturn;
  private int activations;
  private int lineCount;

  Follower(Batch batch, Instance instance, Call call) {
    this.batch = batch;
    this.instance = instance;
    this.call = call;
  }

  void enter(Probes.Point point) {
    Routine routine = point.routine;
    if (!routine.hasLines) {
      note(withoutLines, routine);
      return;
    } else if (!routine.hasNames) {
      note(withoutNames, routine);
    }
    Activation entered = new Activation();
    entered.at = point;
    entered.number = ++activations;
    entered.height = height();
    entered.slots = new ArrayList<>(Collections.nCopies(routine.slots, UNASSIGNED));
    while (!stack.isEmpty() && stack.peek().height > entered.height) {
      stack.pop();
    }
    entered.depth = stack.size();
    stack.push(entered);
  }

  private synchronized void note(Set<String> files, Routine routine) {
    files.add(routine.file);
  }

  void line(Probes.Point point) {
    Activation running = unwindTo(point.routine, height());
    if (running == null) {
      return;
    }
    boolean isSameLine = running.lineStart >= 0 && point.line == running.at.line;
    boolean goesBack = point.pc <= running.at.pc;
    // A loop within one line stops at each turn. The jump from a for's step back to its test is no new stop.
    boolean stops = !isSameLine || goesBack && point.pc >= running.lineStart;
    running.at = point;
    if (!isSameLine || goesBack) {
      running.lineStart = point.pc;
    }
    if (stops) {
      record(running, false);
    }
  }

  void assign(Routine routine, int slot, Object value) {
    Activation running = unwindTo(routine, Integer.MAX_VALUE);
    if (running != null) {
      running.slots.set(slot, value);
    }
  }

  void exit(Probes.Point point) {
    if (unwindTo(point.routine, height()) != null) {
      lastToReturn = stack.pop();
      lastToReturn.at = point;
    }
  }

  /** Drops the methods that an exception has ended, and returns the one that runs, or null if it is not followed. */
  private Activation unwindTo(Routine routine, int height) {
    if (!routine.hasLines) {
      return null;
    }
    while (!stack.isEmpty() && (stack.peek().at.routine != routine || stack.peek().height > height)) {
      stack.pop();
    }
    return stack.peek();
  }

  private static int height() {
    return new Throwable().getStackTrace().length;
  }

  /** Records the state in which the call returned or failed, unless it had too many lines. */
  void finish() {
    Activation last = stack.isEmpty() ? lastToReturn : stack.peek();
    if (last != null && Probes.FOLLOWER.get() == this) {
      record(last, true);
    }
    Probes.FOLLOWER.remove();
  }

  private void record(Activation running, boolean isEnd) {
    Probes.FOLLOWER.remove(); // a library's collection may call the user's code while it is read
    batch.isLooking = true;
    try {
      WireWriter out = new WireWriter();
      running.at.write(out).text(running.at.routine.name).number(running.number).number(running.depth);
      out.number(isEnd ? 1 : 0).number(batch.printed()).number(batch.forwarded());
      writeVariables(out, running);
      add(out);
    } finally {
      batch.isLooking = false;
      if (lineCount < MAX_LINES && lines.length() < MAX_BYTES) {
        Probes.FOLLOWER.set(this);
      }
    }
  }

  private synchronized void add(WireWriter line) {
    lines.append(line.array(), line.length());
    lineCount++;
  }

  /** Writes the locals, the fields of this, the statics, and the buffer unless it is among those. */
  private void writeVariables(WireWriter out, Activation running) {
    Map<String, Object> locals = locals(running);
    Object self = locals.remove("this");
    new Snapshot(out, true).writeNamed(locals);
    new Snapshot(out, true).writeFields(self == null ? Collections.emptyList() : Fields.of(self), self);
    new Snapshot(out, true).writeFields(Statics.readable(instance.loader()), null);
    Object buffer = Resolvers.usersBuffer(instance.buffers.get(call.buffer));
    boolean isShown = buffer == self || locals.values().stream().anyMatch(local -> local == buffer);
    new Snapshot(out, true).write(isShown ? null : buffer);
  }

  private static Map<String, Object> locals(Activation running) {
    Map<String, Object> locals = new LinkedHashMap<>();
    for (Routine.Variable variable : running.at.routine.variables) {
      Object value = running.slots.get(variable.slot);
      if (variable.from <= running.at.pc && running.at.pc < variable.to && value != UNASSIGNED) {
        locals.put(variable.name, asDeclared(value, variable.type));
      }
    }
    return locals;
  }

  /** The JVM keeps a boolean or a char as an int. */
  private static Object asDeclared(Object value, char type) {
    if (value instanceof Integer && type == 'Z') {
      return (Integer) value != 0;
    }
    return value instanceof Integer && type == 'C' ? (Object) (char) (int) (Integer) value : value;
  }

  /** The watchdog may call it while the call still runs. */
  synchronized void write(WireWriter out) {
    out.tag(Part.LINES).texts(withoutLines).texts(withoutNames);
    out.number(lineCount).append(lines.array(), lines.length());
  }
}
