import java.util.logging.*;

/** A wrapper that logs only sometimes, or throws, and guards with every level on. */
public class Wrappers {
  static final Logger LOG = Logger.getLogger("Wrappers");

  public static void run(int a, boolean p) {
    logIf(p, "asked");
    if (LOG.isLoggable(Level.FINE)) LOG.fine("detail");
    if (a < 0) logAndFail("negative");
    if (!p) LOG.info("quiet");
    if (a == 4) return;
    LOG.info("end");
  }

  private static void logIf(boolean wanted, String message) {
    if (wanted) LOG.info(message);
  }

  private static void logAndFail(String message) {
    LOG.severe(message);
    throw new IllegalArgumentException();
  }
}
