import java.util.logging.*;

/** A virtual call goes to what its receiver is, and the next call agrees. */
public class Receivers {
  static final Logger LOG = Logger.getLogger("Receivers");

  interface Store {
    void open();

    default void close() { LOG.info("closed"); }
  }

  static class Disk implements Store {
    public void open() { LOG.info("disk"); }

    public void close() { LOG.info("flushed"); }
  }

  static class Memory implements Store {
    public void open() { LOG.info("memory"); }

    @Override
    public String toString() { LOG.info("described"); return ""; }
  }

  static class Unused implements Store, Runnable, AutoCloseable {
    public void open() { LOG.info("never opened"); }

    public void run() { LOG.info("never run"); }

    public void close() { LOG.info("never closed"); }

    @Override
    public String toString() { LOG.info("never described"); return ""; }
  }

  public static void run(boolean p, boolean q) {
    Store store = p ? new Disk() : new Memory();
    use(store);
    if (store instanceof Disk) LOG.info("was disk");
    if (q) String.valueOf(store);
  }

  private static void use(Store store) {
    store.open();
    store.close();
  }
}
