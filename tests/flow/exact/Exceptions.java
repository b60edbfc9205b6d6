import java.util.logging.*;

/** Exceptions travel by type, across calls and through finally. */
public class Exceptions {
  static final Logger LOG = Logger.getLogger("Exceptions");

  static class Fault extends Exception {}

  static class Timeout extends Fault {}

  public static void run(int a, boolean p) throws Fault {
    try {
      guarded(a);
      LOG.info("done");
    } catch (Timeout e) {
      LOG.warning("timeout");
      if (p) throw e;
    } catch (Fault e) {
      LOG.severe("fault");
    } finally {
      LOG.info("outer finally");
    }
    LOG.info("after");
  }

  static void guarded(int a) throws Fault {
    try {
      LOG.info("trying");
      silent(a);
      if (a == 3) throw new IllegalStateException();
    } finally {
      LOG.info("inner finally");
    }
  }

  static void silent(int a) throws Fault {
    if (a == 1) throw new Timeout();
    if (a == 2) throw new Fault();
  }
}
