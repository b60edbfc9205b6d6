import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The shape of Listing 1 in the AutoLog paper. */
public class Listing1 {
  private static final Logger LOG = LoggerFactory.getLogger(Listing1.class);
  volatile boolean shouldRun;
  boolean blockReceiver;
  String block;

  void methodA() {
    while (shouldRun) {
      LOG.info("Receiving block " + block);
      if (blockReceiver) {
        methodB();
      } else {
        methodC();
      }
    }
  }

  void methodB() {
    LOG.info("Received block " + block);
  }

  void methodC() {
    methodD();
  }

  void methodD() {
    String msg = "Join on responder thread, timed out";
    LOG.warn("Failed to delete restart meta file.");
    LOG.warn(msg);
  }
}
