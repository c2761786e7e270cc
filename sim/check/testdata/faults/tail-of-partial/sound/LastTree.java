import java.nio.charset.StandardCharsets;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDAFEvaluator;
import org.apache.hadoop.io.Text;

/** The name that comes last in the alphabet. */
public class LastTree extends UDAF {
  public static class Evaluator implements UDAFEvaluator {
    private String last;

    public void init() {
      last = null;
    }

    public boolean iterate(String name) {
      if (name != null && (last == null || name.compareTo(last) > 0)) {
        last = name;
      }
      return true;
    }

    public Text terminatePartial() {
      return last == null ? null : new Text(last);
    }

    public boolean merge(Text partial) {
      return partial == null || iterate(new String(partial.copyBytes(), StandardCharsets.UTF_8).replace("\0", ""));
    }

    public String terminate() {
      return last;
    }
  }
}
