import java.util.List;
import java.util.concurrent.ExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Threads, tasks, loops, streams and code that cannot run. */
public class Server {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);
  static ExecutorService pool;
  static volatile boolean running;

  static class Janitor extends Thread {
    @Override
    public void run() {
      while (running) LOG.debug("sweeping");
      LOG.error("janitor died");
    }
  }

  static class ByName implements java.util.Comparator<String> {
    @Override
    public int compare(String first, String second) {
      LOG.trace("comparing");
      return 0;
    }
  }

  public static void main(String[] arguments) {
    LOG.info("starting");
    new Janitor().start();
    pool.submit(() -> LOG.info("first task"));
    pool.submit(() -> LOG.info("second task"));
    serve(arguments.length);
    LOG.info("stopped");
  }

  private static void serve(int port) {
    if (LOG.isDebugEnabled()) {
      LOG.debug("port {}", port);
    } else {
      LOG.info("terse");
    }
    if (port < 0) LOG.info("negative port");
    if (port > 3) {
      LOG.info("giving up");
      LOG.error("too many arguments");
      System.exit(1);
      LOG.info("after exit");
    }
  }

  public static void drain(List<String> items) {
    items.stream().filter(item -> { LOG.debug("testing"); return item.isEmpty(); }).forEach(item -> LOG.debug("taking"));
    LOG.info("drained");
  }

  public static void spin() {
    for (int round = 0; round < 1_000_000; round++) LOG.debug("round");
    LOG.info("spun");
  }

  public static void descend(int depth) {
    LOG.debug("deeper");
    if (depth < 5000) descend(depth + 1);
  }

  public static void guarded() {
    try {
      LOG.info("harmless");
    } catch (RuntimeException e) {
      LOG.warn("never caught");
    }
  }

  private static void forgotten() {
    LOG.info("forgotten");
  }
}
