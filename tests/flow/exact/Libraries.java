import java.util.logging.*;

/** A library throws what it declares, and the unchecked only toward a catch. Logging never throws. */
public class Libraries {
  static final Logger LOG = Logger.getLogger("Libraries");

  public static void run(int a, String s, boolean p) {
    try {
      LOG.info("only logs " + "text");
    } catch (RuntimeException e) {
      LOG.severe("never");
    }
    try {
      parse(s);
    } catch (NumberFormatException e) {
      LOG.warning("not a number");
    }
    try {
      a = 10 / a;
      LOG.info("divided");
    } catch (ArithmeticException e) {
      LOG.warning("zero");
    }
    try {
      new java.net.URI(p ? "a:b" : ":");
    } catch (java.net.URISyntaxException e) {
      LOG.warning("bad address");
    }
    Long.parseLong("1");
    LOG.info("end");
  }

  private static void parse(String s) {
    LOG.fine("parsing");
    Integer.parseInt(s);
    LOG.fine("parsed");
  }
}
