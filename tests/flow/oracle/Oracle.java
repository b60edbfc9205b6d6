import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.*;
import java.util.logging.*;

/**
 * Runs programs on all their inputs, and prints each distinct sequence that they log in the calling thread as
 * "CLASS.METHOD, tab, messages between bars". Usage: Oracle CLASSES CLASS...
 *
 * <p>A program with `main` gets a fresh class loader for each run, and the properties a, p and q as input.
 * Otherwise the parameters of `run` are the input.
 */
public class Oracle {
  private static final List<Object> INTS = List.of(-3, -2, -1, 0, 1, 2, 3, 4, 5);
  private static final List<Object> BOOLEANS = List.of(false, true);
  private static final List<Object> STRINGS = Arrays.asList(null, "", "x", "y", "7");
  private static final List<String> logged = new ArrayList<>();

  public static void main(String[] arguments) throws Exception {
    record(Thread.currentThread());
    URL[] classes = {Path.of(arguments[0]).toUri().toURL()};
    for (String name : List.of(arguments).subList(1, arguments.length)) {
      Set<String> sequences = new TreeSet<>();
      Method entry = entryOf(new URLClassLoader(classes, null), name);
      boolean isMain = entry.getName().equals("main");
      for (List<Object> input : inputs(isMain ? List.of(int.class, boolean.class, boolean.class) : List.of(entry.getParameterTypes()))) {
        logged.clear();
        try {
          if (isMain) {
            for (int at = 0; at < 3; at++) System.setProperty("apq".substring(at, at + 1), input.get(at).toString());
            entryOf(new URLClassLoader(classes, null), name).invoke(null, (Object) new String[0]);
          } else {
            entry.invoke(null, input.toArray());
          }
        } catch (InvocationTargetException uncaught) {
          // What it logged before is a sequence like any other.
        }
        if (!logged.isEmpty()) sequences.add(String.join("|", logged));
      }
      sequences.forEach(sequence -> System.out.println(name + "." + entry.getName() + "\t" + sequence));
    }
  }

  private static Method entryOf(ClassLoader loader, String name) throws Exception {
    return Arrays.stream(loader.loadClass(name).getMethods())
        .filter(method -> method.getName().matches("main|run"))
        .min(Comparator.comparing(Method::getName))
        .orElseThrow();
  }

  private static List<List<Object>> inputs(List<Class<?>> types) {
    if (types.isEmpty()) return List.of(List.of());
    Class<?> last = types.get(types.size() - 1);
    List<List<Object>> all = new ArrayList<>();
    for (List<Object> before : inputs(types.subList(0, types.size() - 1))) {
      for (Object value : last == boolean.class ? BOOLEANS : last == String.class ? STRINGS : last.isEnum() ? List.<Object>of(last.getEnumConstants()) : INTS) {
        all.add(new ArrayList<>(before));
        all.get(all.size() - 1).add(value);
      }
    }
    return all;
  }

  private static void record(Thread watched) {
    LogManager.getLogManager().reset();
    Logger.getLogger("").setLevel(Level.ALL);
    Logger.getLogger("").addHandler(new Handler() {
      @Override
      public void publish(LogRecord record) {
        if (Thread.currentThread() == watched) logged.add(record.getMessage());
      }

      @Override
      public void flush() {}

      @Override
      public void close() {}
    });
  }
}
