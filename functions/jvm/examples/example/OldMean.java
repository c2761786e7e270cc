package example;

import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDAFEvaluator;

@Description(name = "old_mean", value = "_FUNC_(x) - The average of the values that are not NULL.")
@SuppressWarnings("deprecation") // the old style of UDAF, whose evaluator is its own buffer
public class OldMean extends org.apache.hadoop.hive.ql.exec.UDAF {
  /** Hive reads the partial's type from these fields. */
  public static class Partial {
    long count;
    double sum;
  }

  public static class Evaluator implements UDAFEvaluator {
    private final Partial state = new Partial();

    /** Hive calls this where it would call reset. */
    @Override
    public void init() {
      state.count = 0;
      state.sum = 0;
    }

    public boolean iterate(Double x) {
      if (x != null) {
        state.count++;
        state.sum += x;
      }
      return true;
    }

    public Partial terminatePartial() {
      return state.count == 0 ? null : state;
    }

    public boolean merge(Partial partial) {
      if (partial != null) {
        state.count += partial.count;
        state.sum += partial.sum;
      }
      return true;
    }

    public Double terminate() {
      return state.count == 0 ? null : state.sum / state.count;
    }
  }
}
