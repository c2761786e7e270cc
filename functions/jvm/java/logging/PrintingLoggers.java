package udaflab.logging;

import org.slf4j.ILoggerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOP_FallbackServiceProvider;

/** Prints SLF4J 2's messages as host/log4j2.properties prints Log4j's, without the second that Log4j takes to start. */
public final class PrintingLoggers extends NOP_FallbackServiceProvider {
  @Override
  public ILoggerFactory getLoggerFactory() {
    return Printer::new;
  }

  private static final class Printer extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1L;

    private final boolean isUsers;

    Printer(String name) {
      this.name = name;
      isUsers = !name.startsWith("org.apache.hadoop.") && !name.startsWith("org.apache.hive.");
    }

    @Override
    public boolean isTraceEnabled() {
      return false;
    }

    @Override
    public boolean isDebugEnabled() {
      return false;
    }

    @Override
    public boolean isInfoEnabled() {
      return isUsers;
    }

    @Override
    public boolean isWarnEnabled() {
      return isUsers;
    }

    @Override
    public boolean isErrorEnabled() {
      return true;
    }

    @Override
    protected String getFullyQualifiedCallerName() {
      return null;
    }

    @Override
    protected void handleNormalizedLoggingCall(
        Level level, Marker marker, String pattern, Object[] arguments, Throwable thrown) {
      String message = MessageFormatter.basicArrayFormat(pattern, arguments);
      System.err.println(level + " " + message + (thrown == null ? "" : " " + thrown));
    }
  }
}
