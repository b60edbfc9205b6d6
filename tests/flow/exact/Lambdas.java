import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.logging.*;

/** Lambdas, method references and callbacks through the JDK. */
public class Lambdas {
  static final Logger LOG = Logger.getLogger("Lambdas");

  public static void run(int a, boolean p, String s) {
    Runnable task = p ? () -> LOG.info("lambda") : Lambdas::referenced;
    around(task);
    IntPredicate above = limit -> a > limit;
    if (above.test(2)) LOG.info("above");
    Consumer<Integer> boxed = Lambdas::unboxed;
    boxed.accept(a);
    Optional.ofNullable(s).ifPresentOrElse(text -> LOG.info("present"), () -> LOG.info("absent"));
    if (s == null) LOG.info("null");
    java.security.AccessController.doPrivileged(new java.security.PrivilegedAction<Void>() {
      public Void run() {
        if (p) LOG.info("privileged");
        return null;
      }
    });
    CompletableFuture.completedFuture(a).thenAccept(value -> LOG.info("completed"));
    CompletableFuture.runAsync(() -> LOG.info("in another thread"));
  }

  private static void around(Runnable task) {
    LOG.info("before");
    task.run();
  }

  private static void referenced() { LOG.info("referenced"); }

  private static void unboxed(int a) {
    if (a == 3) LOG.info("three");
  }
}
