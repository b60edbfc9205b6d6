import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class Mailer {
  private static final Logger log = LoggerFactory.getLogger(Mailer.class);
  private static final java.util.logging.Logger audit = java.util.logging.Logger.getLogger("audit");

  void send(String address, Runnable transport) {
    try {
      transport.run();
    } catch (RuntimeException e) {
      return;
    }
    String mark = "é😀"; transport.run();
  }
}
