import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The next release: one statement is reworded, one has moved, one is gone and one is new. */
public class Store {
  private static final Logger LOG = LoggerFactory.getLogger(Store.class);

  public void put(String key, boolean cold, boolean slow, boolean closing) {
    LOG.info("Storing {}", key);
    if (cold) LOG.info("Cache is cold");
    if (slow) LOG.warn("Write of {} took a very long time", key);
    if (closing) throw new IllegalStateException();
  }

  public void compact() {
    LOG.info("Größe: sweeping old entries");
    LOG.error("Compaction ran out of memory");
  }
}
