package shop;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class Store {
  static final Logger LOG = LoggerFactory.getLogger(Store.class);

  void open(String name) {
    LOG.info("Opening {}", name);
    LOG.debug("Reading the index of {}", name);
    LOG.warn("The index is stale");
    LOG.info("Cache warmed");
  }

  void close(Exception e) {
    Runnable task = () -> LOG.trace("Flushing");
    new Thread() {
      public void run() {
        LOG.error("Cannot close", e);
      }
    }.start();
    LOG.info("=SUM(1, \"2\") \033[31m");
  }

  void expire() {
    LOG.info("Lease expired");
  }
}
