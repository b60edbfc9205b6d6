package shop;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class Store {
  static final Logger LOG = LoggerFactory.getLogger(Store.class);
  static final Runnable EARLIER_LAMBDA = () -> {};
  static final Object EARLIER_CLASS = new Object() {};

  void open(String name) {
    LOG.error("Disk is full");
    LOG.info("Opening {}", name);
    LOG.debug("Reading the index file of {}", name);
    LOG.error("The index is stale");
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
}

class Leases {
  void expire() {
    LoggerFactory.getLogger(Leases.class).info("Lease expired");
  }
}
