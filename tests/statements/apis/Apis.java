package apis;

import com.google.common.flogger.FluentLogger;
import io.netty.util.internal.logging.InternalLogLevel;
import io.netty.util.internal.logging.InternalLogger;
import java.util.ResourceBundle;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.apache.log4j.LogMF;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.message.ParameterizedMessage;
import org.slf4j.spi.LoggingEventBuilder;

class Apis {
  String name;
  int size;
  Exception e;

  void slf4j(org.slf4j.Logger log, org.slf4j.Marker marker, org.slf4j.event.Level level) {
    log.trace(marker, "Marked {}", name); //= TRACE Marked <*> //~ api slf4j
    log.atLevel(org.slf4j.event.Level.WARN).addKeyValue("k", 1).log(() -> "Lazy " + name); //= WARN Lazy <*> //= WARN <*>Lazy <*>
    log.atLevel(level).log("Any level"); //= ? Any level
    LoggingEventBuilder event = log.atError();
    event.addArgument(name);
    event = event.setCause(e);
    event.log("In steps {} {}", size); //= ERROR In steps <*> <*> [+trace] //~ variables java.lang.String name, int size
    ((org.slf4j.spi.LocationAwareLogger) log).log(null, "a.B", 30, "Aware {}", new Object[] {name}, null); //= WARN Aware <*>
  }

  void log4j1(org.apache.log4j.Logger log) {
    log.fatal("Fatal {} " + name, e); //= FATAL Fatal {} <*> [+trace] //~ api log4j1
    log.log(org.apache.log4j.Level.WARN, "By level"); //= WARN By level
    log.log("a.B", org.apache.log4j.Level.ERROR, "With caller", null); //= ERROR With caller
    LogMF.info(log, "Helper {0}", name); //= INFO Helper <*>
  }

  static class Nested {
    static final org.apache.logging.log4j.Logger LOG = LogManager.getLogger(Nested.class);
    static final org.apache.logging.log4j.Logger FORMATTER = LogManager.getFormatterLogger();
  }

  void log4j2() {
    Nested.LOG.warn("Three {} {} {}", name, size, "fixed", e); //= WARN Three <*> <*> fixed [+trace] //~ logger apis.Apis.Nested
    Nested.LOG.error(() -> new ParameterizedMessage("Shard {} failed", size), e); //= ERROR Shard <*> failed [+trace]
    Nested.LOG.debug("Lazy {} {}", () -> size, this::hashCode); //= DEBUG Lazy <*> <*>
    Nested.LOG.log(size > 0 ? org.apache.logging.log4j.Level.INFO : org.apache.logging.log4j.Level.FATAL, "Either"); //= INFO Either //= FATAL Either
    Nested.LOG.throwing(org.apache.logging.log4j.Level.WARN, e); //= WARN Throwing [+trace]
    Nested.FORMATTER.info("%s is {} %d", name, size); //= INFO <*> is {} <*>
  }

  void commons(org.apache.commons.logging.Log log) {
    log.error("Commons " + name, e); //= ERROR Commons <*> [+trace] //~ api commons-logging
  }

  static final Level CHATTY = Level.FINER;
  static final java.util.logging.Logger KEYED = java.util.logging.Logger.getLogger("keyed", "apis.Messages");

  void jul(java.util.logging.Logger log) {
    log.config("Configured"); //= INFO Configured //~ api jul
    log.log(CHATTY, "Chatty {0}", name); //= TRACE Chatty <*>
    log.log(Level.SEVERE, e, () -> "Supplied " + name); //= ERROR Supplied <*> [+trace]
    log.throwing("a.B", "run", e); //= TRACE THROW [+trace]
    log.exiting("a.B", "run", name); //= TRACE RETURN <*>
    LogRecord record = new LogRecord(Level.WARNING, "Record {0}");
    record.setParameters(new Object[] {name});
    record.setThrown(e);
    log.log(record); //= WARN Record <*> [+trace]
    KEYED.log(Level.INFO, "disk.full", name); //= INFO Disk <*> isn't writable //~ logger keyed
    KEYED.info("not.a.key"); //= INFO not.a.key
    log.logrb(Level.INFO, ResourceBundle.getBundle("apis.Messages"), "long.text", size); //= INFO Wrapped, with é and <*>
    log.info(text("disk.full", name)); //= INFO Disk <*> isn't writable
    log.info(text("no.such.key")); //= INFO <*> //~ reason its resource bundle or key was not found
  }

  private static final ResourceBundle MESSAGES = ResourceBundle.getBundle("apis.Messages");

  static String text(String key, Object... values) {
    try {
      return java.text.MessageFormat.format(MESSAGES.getString(key), values);
    } catch (java.util.MissingResourceException missing) {
      return "!" + key;
    }
  }

  void system() {
    System.Logger log = System.getLogger("system");
    log.log(System.Logger.Level.WARNING, "System {0}", name); //= WARN System <*> //~ logger system
    log.log(System.Logger.Level.DEBUG, () -> "Supplied", e); //= DEBUG Supplied [+trace]
  }

  @org.jboss.logging.annotations.MessageLogger(projectCode = "APP", length = 4)
  interface AppLog extends org.jboss.logging.BasicLogger {
    @org.jboss.logging.annotations.LogMessage(level = org.jboss.logging.Logger.Level.WARN)
    @org.jboss.logging.annotations.Message(id = 12, value = "Cannot open %s")
    void cannotOpen(@org.jboss.logging.annotations.Cause Throwable cause, String file);

    @org.jboss.logging.annotations.LogMessage
    @org.jboss.logging.annotations.Message(value = "Started {0}", format = org.jboss.logging.annotations.Message.Format.MESSAGE_FORMAT)
    void started(String name);

    @org.jboss.logging.annotations.Message(id = 13, value = "Only a text for %s")
    String onlyText(String name);
  }

  void jboss(org.jboss.logging.Logger log, AppLog app) {
    log.logf(org.jboss.logging.Logger.Level.DEBUG, e, "Level %s", name); //= DEBUG Level <*> [+trace] //~ api jboss
    log.info("a.B", "After the caller", e); //= INFO After the caller [+trace]
    app.cannotOpen(e, name); //= WARN APP0012: Cannot open <*> [+trace]
    app.started(name); //= INFO Started <*>
    app.debugf("Inherited %d", size); //= DEBUG Inherited <*>
    log.error(app.onlyText(name)); //= ERROR APP0013: Only a text for <*>
  }

  private static final FluentLogger FLOGGER = FluentLogger.forEnclosingClass();

  void flogger() {
    FLOGGER.atWarning().withCause(e).log("Flogged %s %d", name, size); //= WARN Flogged <*> <*> [+trace] //~ logger apis.Apis
    FLOGGER.at(Level.FINE).log("Fine"); //= DEBUG Fine
  }

  void others(InternalLogger netty, org.eclipse.jetty.util.log.Logger jetty, org.apache.maven.plugin.logging.Log maven) {
    netty.log(InternalLogLevel.WARN, "Netty {}", name); //= WARN Netty <*> //~ api netty
    jetty.debug("Jetty {}", name); //= DEBUG Jetty <*> //~ api jetty
    maven.warn("Maven " + name, e); //= WARN Maven <*> [+trace] //~ api maven
    android.util.Log.w("tag", "Android " + name, e); //= WARN Android <*> [+trace] //~ api android
  }

  record Quota(String user, long bytes) {}

  void recentJava(org.slf4j.Logger log, Quota quota) {
    log.info("{}", quota); //= INFO Quota[user=<*>, bytes=<*>]
    log.info("%s has %d".formatted(name, size)); //= INFO <*> has <*>
    log.info(switch (size) { case 0 -> "Empty"; default -> "Holds " + size; }); //= INFO Empty //= INFO Holds <*>
  }

  interface Extended extends org.slf4j.Logger {
    void info(int notAMessage);
  }

  void relatives(Extended extended, org.acme.shaded.org.slf4j.Logger shaded, org.acmeproject.jetty.util.log.Logger renamed) {
    extended.info("Subtype {}", name); //= INFO Subtype <*>
    extended.info(7);
    shaded.info("Shaded {}", name); //= INFO Shaded <*> //~ api slf4j
    renamed.warn("Renamed {}", name); //= WARN Renamed <*> //~ api jetty
  }

  // Its callers are statements already.
  abstract static class Adapter implements org.apache.commons.logging.Log {
    org.slf4j.Logger delegate;

    public void info(Object message) {
      delegate.info("Adapted: " + message);
    }
  }
}
