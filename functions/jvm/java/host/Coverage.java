package udaflab.host;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The lines that an instance runs. Each is reported by the first call to run it, and by each call that looks. */
final class Coverage {
  private final BitSet reached = new BitSet();
  private final List<Probes.Point> unreported = new ArrayList<>();

  synchronized void reach(int number, Probes.Point point) {
    if (!reached.get(number)) {
      reached.set(number);
      unreported.add(point);
    }
  }

  synchronized void restart() {
    reached.clear();
  }

  synchronized void drain(WireWriter out) {
    unreported.forEach(point -> point.write(out.tag(Part.RAN)));
    unreported.clear();
  }
}
