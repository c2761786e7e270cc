package udaflab.recorder;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/** What the recorder asks of Spark. It uses reflection, so that one jar serves Hive and every version of Spark. */
final class Spark {
  private static final String TASK = "org.apache.spark.TaskContext";
  private static Configuration hadoop;

  private Spark() {}

  /** Spark's classes may be on Hive's class path too, so only the stack tells the two apart. */
  static boolean isCalling() {
    return Arrays.stream(new Throwable().getStackTrace())
        .anyMatch(frame -> frame.getClassName().startsWith("org.apache.spark.sql."));
  }

  static String setting(String key, String otherwise) {
    Object settings = get("org.apache.spark.sql.internal.SQLConf");
    return (String) call(settings, "getConfString", new Class<?>[] {String.class, String.class}, key, otherwise);
  }

  /** Returns this thread's TaskContext, or null on the driver. */
  static Object task() {
    return get(TASK);
  }

  static Attempt attempt(Object task) {
    Attempt attempt = new Attempt("spark");
    attempt.version = (String) call(get("org.apache.spark.package$", "MODULE$"), "SPARK_VERSION");
    if (task != null) {
      Object execution = call(task, "getLocalProperty", new Class<?>[] {String.class}, "spark.sql.execution.root.id");
      attempt.query = call(conf(), "getAppId") + "/" + execution;
      attempt.stage = call(task, "stageId").toString();
      attempt.partition = (Integer) call(task, "partitionId");
      attempt.number = (Long) call(task, "taskAttemptId");
      attempt.name = "stage" + call(task, "stageId") + "-part" + attempt.partition + "-task" + attempt.number;
    }
    return attempt;
  }

  /** Has the log told when the task fails, and when it ends. */
  static void watch(Object task, Log log) {
    listen(task, "TaskFailureListener", arguments -> log.fail((Throwable) arguments[1]));
    listen(task, "TaskCompletionListener", arguments -> log.release());
  }

  /** Returns Hadoop's settings with those of spark.hadoop, which may hold an object store's keys. */
  static synchronized Configuration hadoop() {
    if (hadoop == null) {
      Object conf = conf();
      Object util = get("org.apache.spark.deploy.SparkHadoopUtil");
      hadoop = (Configuration) call(util, "newConfiguration", new Class<?>[] {conf.getClass()}, conf);
    }
    return hadoop;
  }

  private static Object conf() {
    return call(get("org.apache.spark.SparkEnv"), "conf");
  }

  private static void listen(Object task, String kind, Consumer<Object[]> action) {
    Class<?>[] listener = {load("org.apache.spark.util." + kind)};
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() == Object.class) {
            return method.invoke(action, arguments);
          }
          action.accept(arguments);
          return null;
        };
    call(task, "add" + kind, listener, Proxy.newProxyInstance(listener[0].getClassLoader(), listener, handler));
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, true, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException e) {
      throw unknown(e);
    }
  }

  private static Object get(String className) {
    try {
      return load(className).getMethod("get").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw unknown(e);
    }
  }

  private static Object get(String className, String field) {
    try {
      return load(className).getField(field).get(null);
    } catch (ReflectiveOperationException e) {
      throw unknown(e);
    }
  }

  private static Object call(Object target, String method) {
    return call(target, method, new Class<?>[0]);
  }

  private static Object call(Object target, String method, Class<?>[] types, Object... arguments) {
    try {
      return target.getClass().getMethod(method, types).invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw unknown(e);
    }
  }

  private static IllegalStateException unknown(Exception cause) {
    return new IllegalStateException("udaflab's recorder does not know this version of Spark", cause);
  }
}
