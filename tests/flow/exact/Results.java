import java.util.logging.*;

/** What a method returns decides its caller's path, whether or not it logs. */
public class Results {
  static final Logger LOG = Logger.getLogger("Results");

  public static void run(int a, boolean p) {
    String name = find(a);
    if (name == null) LOG.info("no name");
    if (isSmall(a)) LOG.info("small");
    Boolean boxed = p;
    if (boxed && level() == 3) LOG.info("level three");
    if (level() != 3) LOG.info("never");
  }

  static String find(int key) {
    if (key == 0) {
      LOG.warning("missing");
      return null;
    }
    return "name" + key;
  }

  static boolean isSmall(int a) {
    return a <= 1;
  }

  static int level() {
    return 3;
  }
}
