package udaflab.host;

import java.util.Map;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/** Makes the MapredContext of a task, and has it follow the task from worker to worker. */
final class JobContexts {
  /** Hive's own, which is not touched until a function needs a context. */
  private static volatile ThreadLocal<MapredContext> current;
  private static JobConf defaults;

  private JobContexts() {}

  @SuppressWarnings("unchecked")
  static synchronized MapredContext create(boolean isMap, Map<String, String> settings)
      throws ReflectiveOperationException {
    if (current == null) {
      defaults = new JobConf();
      defaults.size(); // reads the XML files, so that copies need not
      current = (ThreadLocal<MapredContext>) Members.field(MapredContext.class, "contexts").get(null);
    }
    JobConf conf = new JobConf(defaults);
    conf.setClassLoader(Thread.currentThread().getContextClassLoader());
    settings.forEach(conf::set);
    MapredContext context = MapredContext.init(isMap, conf);
    context.setReporter(Reporter.NULL);
    return context;
  }

  static void publish(MapredContext context) {
    if (current != null) {
      current.set(context);
    }
  }
}
