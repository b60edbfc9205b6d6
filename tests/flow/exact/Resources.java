import java.util.logging.*;

/** Resources close in reverse order, before any catch. */
public class Resources {
  static final Logger LOG = Logger.getLogger("Resources");

  static class First implements AutoCloseable {
    public void close() { LOG.info("first closed"); }
  }

  static class Second implements AutoCloseable {
    final boolean fails;

    Second(boolean fails) { this.fails = fails; }

    public void close() throws java.io.IOException {
      LOG.info("second closed");
      if (fails) throw new java.io.IOException();
    }
  }

  public static void run(int a, boolean p) {
    try (First first = new First(); Second second = new Second(p)) {
      if (a == 0) throw new ArithmeticException();
      if (a == 1) return;
      LOG.info("body");
    } catch (java.io.IOException e) {
      LOG.warning("close failed");
    }
    LOG.info("after");
  }
}
