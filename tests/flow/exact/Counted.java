import java.util.logging.*;

/** Short loops and recursions with known bounds run exactly that often. */
public class Counted {
  static final Logger LOG = Logger.getLogger("Counted");

  public static void run(boolean p) {
    for (int row = 0; row < 2; row++) {
      for (int column = 0; column < (p ? 3 : 1); column++) LOG.fine("cell");
      LOG.info("row");
    }
    countDown(p ? 4 : 0);
  }

  private static void countDown(int left) {
    if (left == 0) return;
    LOG.info("down");
    countDown(left - 1);
  }
}
