package udaflab.host;

import java.util.Arrays;

/** What a probed class calls. It is public for that reason alone. */
public final class Probes {
  /** A place in a probed method. Its line is 0 if the class has no line numbers. */
  static final class Point {
    final Routine routine;
    final int pc;
    final int line;

    Point(Routine routine, int pc, int line) {
      this.routine = routine;
      this.pc = pc;
      this.line = line;
    }

    WireWriter write(WireWriter out) {
      return out.text(routine.className).text(routine.file).number(line);
    }
  }

  /** The threads that a function starts count towards its coverage, but are not stepped through. */
  static final ThreadLocal<Coverage> COVERAGE = new InheritableThreadLocal<>();
  static final ThreadLocal<Follower> FOLLOWER = new ThreadLocal<>();

  private static volatile Point[] points = new Point[256];
  private static int count;

  private Probes() {}

  /** Returns the number by which probed code names the point. */
  static synchronized int register(Point point) {
    Point[] all = count < points.length ? points : Arrays.copyOf(points, 2 * count);
    all[count] = point;
    points = all;
    return count++;
  }

  public static void line(int point) {
    Coverage coverage = COVERAGE.get();
    if (coverage != null) {
      coverage.reach(point, points[point]);
    }
    Follower follower = FOLLOWER.get();
    if (follower != null) {
      follower.line(points[point]);
    }
  }

  public static void enter(int point) {
    Follower follower = FOLLOWER.get();
    if (follower != null) {
      follower.enter(points[point]);
    }
  }

  public static void exit(int point) {
    Follower follower = FOLLOWER.get();
    if (follower != null) {
      follower.exit(points[point]);
    }
  }

  public static void assign(Object value, int slot, int entry) {
    Follower follower = FOLLOWER.get();
    if (follower != null) {
      follower.assign(points[entry].routine, slot, value);
    }
  }

  public static void assign(int value, int slot, int entry) {
    assign((Object) value, slot, entry);
  }

  public static void assign(long value, int slot, int entry) {
    assign((Object) value, slot, entry);
  }

  public static void assign(float value, int slot, int entry) {
    assign((Object) value, slot, entry);
  }

  public static void assign(double value, int slot, int entry) {
    assign((Object) value, slot, entry);
  }
}
