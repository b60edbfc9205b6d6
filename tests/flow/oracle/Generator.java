import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Writes random loop-free programs for Oracle. Usage: Generator FOLDER FIRST_SEED COUNT */
public class Generator {
  private static final int METHODS = 4;
  private static final String PARAMETERS = "int a, int b, boolean p, boolean q, String s";
  private static final String SUPPORT = """
        static final Logger LOG = Logger.getLogger("random");
        static int count;
        static String text;
        static class Soft extends RuntimeException {}
        static class Softer extends Soft {}
        static class Hard extends Exception {}
        enum Colour { RED, GREEN, BLUE }
        interface Shape { void draw(int a, boolean p); }
        static class Box {
          private boolean open;
          Box(boolean open) { this.open = open; }
          boolean isOpen() { return open; }
          void setOpen(boolean open) { this.open = open; }
        }
        static boolean isLarge(int a) { return a > 1; }
        static void check(boolean holds) throws Hard { if (!holds) throw new Hard(); }
        static void twice(Runnable task) { task.run(); task.run(); }
        static Colour colour(int a) { return a < 0 ? Colour.RED : a == 0 ? Colour.GREEN : Colour.BLUE; }
      """;

  private final Random random;
  private final boolean fromMain;
  private int names;
  private int method;
  private boolean inLambda;
  private boolean parses;

  private Generator(long seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
    fromMain = random.nextInt(6) == 0;
  }

  public static void main(String[] arguments) throws Exception {
    long first = Long.parseLong(arguments[1]);
    for (long seed = first; seed < first + Long.parseLong(arguments[2]); seed++) {
      Files.writeString(Path.of(arguments[0], "P" + seed + ".java"), new Generator(seed).program("P" + seed));
    }
  }

  private String program(String name) {
    StringBuilder out = new StringBuilder("import java.util.*;\nimport java.util.concurrent.*;\nimport java.util.logging.Logger;\n");
    out.append("public class " + name + " {\n" + SUPPORT);
    for (String shape : new String[] {"Round", "Square"}) {
      out.append("static class " + shape + " implements Shape { public void draw(int a, boolean p) { if ("
          + pick("p", "a > 0", "true") + ") " + log() + " } }\n");
    }
    out.append("static class Handle implements AutoCloseable { public void close() { " + log() + " } }\n");
    out.append("static class Late { static { " + log() + " } static void use() {} }\n");
    out.append("static void note() { " + log() + " }\n");
    for (method = METHODS - 1; method >= 0; method--) {
      out.append("static boolean m" + method + "(" + PARAMETERS + ", Box box) {\nint v = " + number() + ";\n"
          + "Shape shape = " + pick("p", "q", "a > 1") + " ? new Round() : new Square();\n"
          + (method == 0 ? log() : "") + block(2, method == 0 ? 4 : 2) + "return " + condition(1) + ";\n}\n");
    }
    out.append("public static void run(" + PARAMETERS + (parses ? ", boolean r) { text = r ? \"7\" : \"\";" : ") {")
        + " count = 0; m0(a, b, p, q, s, new Box(q)); }\n");
    if (fromMain) {
      out.append("public static void main(String[] arguments) {\n"
          + "run(Integer.getInteger(\"a\"), 1, Boolean.getBoolean(\"p\"), Boolean.getBoolean(\"q\"), \"x\"); }\n");
    }
    return out.append("}\n").toString();
  }

  private String block(int depth, int most) {
    StringBuilder out = new StringBuilder();
    for (int left = 1 + random.nextInt(most); left > 0; left--) out.append(depth == 0 ? simple() : statement(depth - 1)).append('\n');
    return out.toString();
  }

  private String inner(int depth) {
    return "{\n" + block(depth, 2) + "}";
  }

  private String lambda(int depth) {
    boolean outer = inLambda;
    inLambda = true;
    String body = block(depth, 2);
    inLambda = outer;
    return body;
  }

  private String simple() {
    return switch (random.nextInt(16)) {
      case 0, 1, 2 -> method + 1 < METHODS ? call() + ";" : log();
      case 3 -> inLambda ? log() : "v = " + number() + ";";
      case 4 -> pick("count = " + number() + ";", "count++;", "box.setOpen(" + condition(0) + ");");
      case 5 -> "if (" + condition(0) + ") throw new " + pick("Soft", "Softer") + "();";
      case 6 -> inLambda ? log() : "if (" + condition(0) + ") return " + pick("true", "false", "p") + ";";
      case 7 -> "shape.draw(" + number() + ", " + pick("p", "q", "true") + ");";
      case 8 -> fromMain ? "Late.use();" : "((Runnable) " + "() -> note()).run();";
      default -> log();
    };
  }

  private String statement(int depth) {
    String name = "x" + names++;
    return switch (random.nextInt(24)) {
      case 0, 1, 2 -> "if (" + condition(1) + ") " + inner(depth);
      case 3, 4, 5 -> "if (" + condition(1) + ") " + inner(depth) + " else " + inner(depth);
      case 6 -> "switch (" + pick("a", "b") + ") { case 0: " + inner(depth) + pick(" break;", "") + " case 1: case 2: "
          + inner(depth) + " break; default: " + inner(depth) + " }";
      case 7 -> "if (s != null) switch (s) { case \"x\": " + inner(depth) + " break; case \"y\": " + inner(depth) + " }";
      case 8 -> "switch (colour(" + pick("a", "b") + ")) { case BLUE: " + inner(depth) + " break; case RED: " + inner(depth) + " }";
      case 9 -> "try " + inner(depth) + " catch (" + pick("Soft", "Softer") + " " + name + ") { " + block(depth, 1)
          + pick("", "", "if (" + condition(0) + ") throw " + name + ";") + " }";
      case 10 -> "try " + inner(depth) + " finally " + inner(0);
      case 11 -> "try { " + block(0, 1) + "check(" + condition(0) + ");\n" + block(depth, 1) + "} catch (Hard " + name + ") " + inner(depth);
      case 12 -> "try (Handle " + name + " = new Handle()) " + inner(depth);
      case 13 -> "Runnable " + name + " = () -> { " + lambda(depth) + " }; " + pick(name + ".run();", "twice(" + name + ");");
      case 14 -> "Optional.ofNullable(s)." + pick("ifPresent(" + name + " -> { " + lambda(0) + " });",
          "orElseGet(() -> { " + lambda(0) + " return null; });");
      case 15 -> pick("java.security.AccessController.doPrivileged((java.security.PrivilegedAction<Void>) () -> { "
          + lambda(0) + " return null; });", "CompletableFuture.completedFuture(a).thenRun(() -> { " + log() + " });",
          "twice(new Handle()::close);", "CompletableFuture.runAsync(() -> { " + log() + " }, task -> {});");
      case 16 -> parse(name);
      default -> simple();
    };
  }

  /** Whether a library call fails is an input of its own, so a program has at most one such call. */
  private String parse(String name) {
    if (parses || method != 0 || inLambda || fromMain) return log();
    parses = true;
    return "try { Integer.parseInt(text); " + log() + " } catch (NumberFormatException " + name + ") { " + log() + " }";
  }

  private String call() {
    return "m" + (method + 1 + random.nextInt(METHODS - method - 1)) + "(" + number() + ", " + pick("a", "b") + ", "
        + pick("p", "q", "true", "!p", "a > 0") + ", " + pick("q", "p", "false") + ", " + pick("s", "s", "null", "\"x\"") + ", box)";
  }

  private String condition(int depth) {
    return switch (random.nextInt(depth == 0 ? 10 : 14)) {
      case 0, 1 -> pick("p", "q", "!p", "p == q");
      case 2, 3, 4 -> pick("a", "b", inLambda ? "a" : "v", "count") + pick(" < ", " > ", " == ", " != ", " >= ") + random.nextInt(3);
      case 5 -> pick("a < b", "a == b", "isLarge(a)", "isLarge(b)");
      case 6 -> pick("s == null", "s != null", "\"x\".equals(s)");
      case 7 -> pick("box.isOpen()", "!box.isOpen()");
      case 8 -> "shape instanceof " + pick("Round", "Square");
      case 9 -> "colour(a) == Colour." + pick("RED", "GREEN");
      case 10, 11 -> "(" + condition(0) + pick(" && ", " || ") + condition(0) + ")";
      default -> method + 1 < METHODS ? call() : "q";
    };
  }

  private String number() {
    return pick("a", "b", "a", "b", "0", "1", "2");
  }

  private String log() {
    return "LOG." + pick("fine", "info", "info", "warning") + "(\"m" + names++ + "\");";
  }

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }
}
