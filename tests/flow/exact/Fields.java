import java.util.logging.*;

/** A field keeps its value until something may write it. */
public class Fields {
  static final Logger LOG = Logger.getLogger("Fields");

  private boolean started;
  private final int limit;

  Fields(int limit) {
    this.limit = limit;
  }

  public static void run(int a, boolean p) {
    Fields first = new Fields(a);
    Fields second = new Fields(0);
    if (p) first.start();
    first.report();
    second.report();
    if (a > 0) LOG.info("has a limit");
  }

  void start() {
    started = true;
  }

  void report() {
    if (started) LOG.info("started");
    else LOG.info("stopped");
    if (limit > 0) LOG.info("limited");
  }
}
