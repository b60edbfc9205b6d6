import java.util.concurrent.locks.Lock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A method that is handed more lambdas than a type set holds. */
public class Hub {
  private static final Logger LOG = LoggerFactory.getLogger(Hub.class);
  static Lock lock;

  static void locked(Runnable body) {
    lock.lock();
    body.run();
    lock.unlock();
  }

  public static void one() {
    locked(() -> LOG.info("inside one"));
    LOG.info("after one");
  }

  public static void others() {
    locked(() -> LOG.info("other 1"));
    locked(() -> LOG.info("other 2"));
    locked(() -> LOG.info("other 3"));
    locked(() -> LOG.info("other 4"));
    locked(() -> LOG.info("other 5"));
    locked(() -> LOG.info("other 6"));
    locked(() -> LOG.info("other 7"));
    locked(() -> LOG.info("other 8"));
    locked(() -> LOG.info("other 9"));
    locked(() -> LOG.info("other 10"));
    locked(() -> LOG.info("other 11"));
    locked(() -> LOG.info("other 12"));
    locked(() -> LOG.info("other 13"));
    locked(() -> LOG.info("other 14"));
    locked(() -> LOG.info("other 15"));
    locked(() -> LOG.info("other 16"));
    locked(() -> LOG.info("other 17"));
    locked(() -> LOG.info("other 18"));
    locked(() -> LOG.info("other 19"));
    locked(() -> LOG.info("other 20"));
    locked(() -> LOG.info("other 21"));
    locked(() -> LOG.info("other 22"));
    locked(() -> LOG.info("other 23"));
    locked(() -> LOG.info("other 24"));
    locked(() -> LOG.info("other 25"));
    locked(() -> LOG.info("other 26"));
    locked(() -> LOG.info("other 27"));
    locked(() -> LOG.info("other 28"));
    locked(() -> LOG.info("other 29"));
    locked(() -> LOG.info("other 30"));
  }
}
