import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/**
 * Prints jdk_table.txt, whose format jdk_table.h describes, for the JDK that runs it:
 *
 * <pre>java --add-modules ALL-SYSTEM src/jvm/jdk/GenerateTable.java > src/jvm/jdk/jdk_table.txt</pre>
 */
public class GenerateTable {
  private static final String RUN = "run()V";
  private static final String TO_STRING = "toString()Ljava/lang/String;";
  private static final Set<String> REPEATING =
      Set.of("forEach", "forEachRemaining", "removeIf", "replaceAll", "sort", "setAll", "min", "max",
          "binarySearch");
  private static final Set<String> OPTIONAL =
      Set.of("computeIfAbsent", "computeIfPresent", "merge", "requireNonNullElseGet", "tryAdvance");
  private static final Set<String> IMMEDIATE =
      Set.of("compute", "updateAndGet", "getAndUpdate", "accumulateAndGet", "getAndAccumulate",
          "doPrivileged", "doPrivilegedWithCombiner", "doAs", "doAsPrivileged", "callAs", "transform");

  public static void main(String[] arguments) throws Exception {
    System.out.println("# Written by GenerateTable.java for Java " + Runtime.version().feature() + ".");
    for (Class<?> type : exportedClasses()) {
      Method single = singleMethod(type);
      String flags = (type.isInterface() ? "i" : "c") + (Modifier.isFinal(type.getModifiers()) ? "f" : "");
      String supertypes = Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
          .map(GenerateTable::name).collect(Collectors.joining(","));
      System.out.println(String.join(" ", name(type), flags, supertypes, single == null ? "" : signature(single)).strip());
      Stream.<Executable>concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getDeclaredConstructors()))
          .map(GenerateTable::row).filter(Objects::nonNull).sorted().forEach(System.out::println);
    }
  }

  /** The public classes of the exported packages, and their supertypes. The desktop gives only exceptions. */
  private static Collection<Class<?>> exportedClasses() throws Exception {
    SortedMap<String, Class<?>> found = new TreeMap<>();
    for (Module module : ModuleLayer.boot().modules()) {
      if (!module.getName().matches("java\\..*|jdk\\.(httpserver|management|net|unsupported)")) continue;
      Path root = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", module.getName());
      try (Stream<Path> files = Files.walk(root)) {
        for (String file : files.map(path -> root.relativize(path).toString()).toList()) {
          if (!file.endsWith(".class") || !file.contains("/")) continue;
          Class<?> type = Class.forName(module, file.replace(".class", "").replace('/', '.'));
          if (type == null || !module.isExported(type.getPackageName()) || !isVisible(type.getModifiers())) continue;
          boolean desktop = module.getName().equals("java.desktop") && !type.getPackageName().equals("java.beans");
          if (!desktop || Throwable.class.isAssignableFrom(type)) {
            withSupertypes(type).forEach(each -> found.put(name(each), each));
          }
        }
      }
    }
    return found.values();
  }

  private static Stream<Class<?>> withSupertypes(Class<?> type) {
    Stream<Class<?>> direct = Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
    return Stream.concat(Stream.of(type), direct.flatMap(GenerateTable::withSupertypes));
  }

  /** Null for a method about which there is nothing to say. */
  private static String row(Executable method) {
    if (!isVisible(method.getModifiers())) return null;
    String thrown = Stream.of(method.getExceptionTypes())
        .filter(type -> !RuntimeException.class.isAssignableFrom(type) && !Error.class.isAssignableFrom(type))
        .map(GenerateTable::name).sorted().collect(Collectors.joining(","));
    String callbacks = String.join(",", callbacks(method));
    boolean needed = !thrown.isEmpty() || !callbacks.isEmpty() || hidesThrows(method)
        || (Modifier.isAbstract(method.getModifiers()) && singleMethod(method.getDeclaringClass()) != null);
    return needed ? "\t" + String.join(" ", signature(method), thrown, callbacks).strip() : null;
  }

  /** Whether it overrides a method that declares exceptions, which a look-up must then not find. */
  private static boolean hidesThrows(Executable method) {
    return method instanceof Method && withSupertypes(method.getDeclaringClass())
        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
        .anyMatch(other -> other.getExceptionTypes().length > 0 && signature(other).equals(signature(method)));
  }

  private static List<String> callbacks(Executable method) {
    Class<?> owner = method.getDeclaringClass();
    String name = method.getName();
    List<String> found = new ArrayList<>();
    if (owner == Thread.class && name.equals("start")) found.add("0!" + RUN);
    int operand = Modifier.isStatic(method.getModifiers()) ? 0 : 1;
    for (Class<?> parameter : method.getParameterTypes()) {
      Method single = singleMethod(parameter);
      if (parameter == TimerTask.class || name.equals("addShutdownHook")) {
        found.add(operand + "!" + RUN);
      } else if (parameter == Object.class && printsObject(owner, name)) {
        found.add(operand + "1" + TO_STRING);
      } else if (single != null && !Set.of(Executor.class, Iterable.class, Comparable.class, ThreadFactory.class).contains(parameter)) {
        String when = when(method, single);
        if (when != null) found.add(operand + when + signature(single));
      }
      operand++;
    }
    return found;
  }

  private static boolean printsObject(Class<?> owner, String name) {
    return (owner == String.class && name.equals("valueOf")) || (owner == StringBuilder.class && name.equals("append"))
        || (owner == Objects.class && name.equals("toString")) || (owner == java.io.PrintStream.class && name.startsWith("print"));
  }

  /** When the method runs a function that it is given. Null if it keeps the function for later. */
  private static String when(Executable method, Method function) {
    Class<?> owner = method.getDeclaringClass();
    String name = method.getName();
    boolean task = function.getName().equals("run") || function.getName().equals("call");
    boolean threads = Executor.class.isAssignableFrom(owner) || CompletionService.class.isAssignableFrom(owner)
        || owner.getName().startsWith("java.lang.Thread") && !ThreadLocal.class.isAssignableFrom(owner);
    if (threads && task && !name.matches("remove|.*Execute|newTaskFor|decorateTask")) return "!";
    if (method instanceof Constructor) return null;
    if (CompletionStage.class.isAssignableFrom(owner)) return name.endsWith("Async") ? "!" : "?";
    if (BaseStream.class.isAssignableFrom(owner)) {
      if (name.equals("onClose")) return null;
      return name.matches("filter|takeWhile|dropWhile|flatMap.*|mapMulti.*|sorted") ? "%" : "*";
    }
    if (owner.getName().startsWith("java.util.Optional")) return function.getParameterCount() == 0 ? "-" : "+";
    if (IMMEDIATE.contains(name) || owner.getName().equals("java.lang.ScopedValue$Carrier")) return "1";
    if (OPTIONAL.contains(name)) return "?";
    return REPEATING.contains(name) || owner == Collectors.class ? "*" : null;
  }

  /** The one abstract method of an interface, if it has just one. */
  private static Method singleMethod(Class<?> type) {
    List<Method> found = Stream.of(type.getMethods())
        .filter(method -> Modifier.isAbstract(method.getModifiers()) && !method.getName().equals("equals"))
        .toList();
    return type.isInterface() && found.size() == 1 ? found.get(0) : null;
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private static String name(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  private static String signature(Executable method) {
    String parameters = Stream.of(method.getParameterTypes()).map(Class::descriptorString).collect(Collectors.joining());
    return method instanceof Method named
        ? named.getName() + "(" + parameters + ")" + named.getReturnType().descriptorString()
        : "<init>(" + parameters + ")V";
  }
}
