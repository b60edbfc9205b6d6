import java.util.logging.*;

/** One condition never goes both ways, in one method or across calls. */
public class Conditions {
  static final Logger LOG = Logger.getLogger("Conditions");

  public static void run(int a, long b, boolean p, String s) {
    if (p) LOG.info("p");
    if (a > 2) LOG.info("large");
    else if (a < 0) LOG.info("negative");
    inner(a + 1, !p);
    if (a < b) LOG.info("below");
    if (b <= a) LOG.info("not below");
    if (s == null) LOG.info("null");
    else if (s.isEmpty()) LOG.info("empty");
    if ("x".equals(s)) LOG.info("x");
    LOG.info(p ? "on" : "off");
  }

  private static void inner(int next, boolean notP) {
    if (notP) LOG.info("not p");
    if (next > 3) LOG.info("still large");
  }
}
