import java.util.logging.*;

/** From main, a class is initialised once, when it is first used. */
public class Initializers {
  static final Logger LOG = Logger.getLogger("Initializers");

  static int calls;

  static { LOG.info("main class"); }

  static class Base {
    static { LOG.info("base"); }
  }

  static class Derived extends Base {
    static { LOG.info("derived"); }

    static void use() { calls++; }
  }

  public static void main(String[] arguments) {
    if (Boolean.getBoolean("p")) Derived.use();
    LOG.info("between");
    if (Boolean.getBoolean("q")) new Base();
    Derived.use();
    if (calls == 2) LOG.info("twice");
  }
}
