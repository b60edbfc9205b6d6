import java.util.logging.*;

/** Switches on numbers, strings and enums agree with other tests of the same value. */
public class Switches {
  static final Logger LOG = Logger.getLogger("Switches");

  public enum Mode { READ, WRITE, APPEND }

  public static void run(int a, String s, Mode mode) {
    switch (a) {
      case 1: LOG.info("one");
      case 2: LOG.info("one or two"); break;
      default: LOG.info("other");
    }
    if (a == 2) LOG.info("two");
    switch (mode) {
      case APPEND: LOG.info("append"); break;
      case READ: LOG.info("read"); break;
      default: LOG.info("write");
    }
    if (mode == Mode.WRITE) LOG.info("writing");
    if (s == null) return;
    switch (s) {
      case "x": LOG.info("x"); break;
      case "y": LOG.info("y");
    }
    if (s.equals("y")) LOG.info("still y");
  }
}
