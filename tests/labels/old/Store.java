import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

public class Store {
  private static final Logger LOG = LoggerFactory.getLogger(Store.class);

  public void put(String key, boolean cold, boolean slow, boolean closing) {
    LOG.info("Storing {}", key);
    if (cold) LOG.info("Cache is cold");
    if (slow) LOG.warn("Write of {} took a long time", key);
    if (closing) throw new IllegalStateException();
  }

  public void sweep() {
    LOG.info("Größe: sweeping old entries");
  }

  public void legacy() {
    LOG.warn("Using the first protocol");
  }
}
