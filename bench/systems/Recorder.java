import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.apache.log4j.*;
import org.apache.log4j.spi.LoggingEvent;

/**
 * Writes `system.log` as Log4j would, and for each record a row of `truth.tsv`: its first line in the log, the
 * thread's id, and the innermost frames below the logging library as `class:line`.
 */
final class Recorder extends AppenderSkeleton {
  static final String LOOPBACK = "127.0.0.1";
  private static final int FRAMES = 6;

  private final PrintWriter log;
  private final PrintWriter truth;
  private long lines;

  private Recorder(Path folder) throws IOException {
    setLayout(new PatternLayout("%d{ISO8601} [%t] %p %c: %m%n"));
    log = new PrintWriter(Files.newBufferedWriter(folder.resolve("system.log")));
    truth = new PrintWriter(Files.newBufferedWriter(folder.resolve("truth.tsv")));
  }

  interface Workload {
    void run(Path data) throws Exception;
  }

  /** Runs a workload with every level on for the given loggers, and then ends the process. */
  static void record(String folder, Workload workload, String... loggers) throws IOException {
    Recorder recorder = new Recorder(Path.of(folder));
    LogManager.resetConfiguration();
    Logger.getRootLogger().setLevel(Level.OFF);
    Logger.getRootLogger().addAppender(recorder);
    for (String name : loggers) Logger.getLogger(name).setLevel(Level.TRACE);
    int status = 0;
    try {
      workload.run(Files.createTempDirectory(Path.of(folder), "data"));
    } catch (Throwable failure) {
      failure.printStackTrace();
      status = 1;
    }
    recorder.close();
    Runtime.getRuntime().halt(status);
  }

  /** A loopback address with a port that was free just now. */
  static String freeAddress() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
      return LOOPBACK + ":" + socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected void append(LoggingEvent event) {
    String[] trace = event.getThrowableStrRep();
    String text = layout.format(event) + (trace == null ? "" : String.join("\n", trace) + "\n");
    String frames = StackWalker.getInstance().walk(stack -> stack
        .dropWhile(frame -> frame.getClassName().matches("Recorder|org\\.(apache\\.log4j|slf4j|apache\\.commons\\.logging)\\..*"))
        .limit(FRAMES).map(frame -> frame.getClassName() + ":" + frame.getLineNumber()).collect(Collectors.joining("\t")));
    truth.println((lines + 1) + "\t" + Thread.currentThread().getId() + "\t" + frames);
    log.print(text);
    lines += text.chars().filter(c -> c == '\n').count();
  }

  @Override
  public synchronized void close() {
    closed = true;
    log.close();
    truth.close();
  }

  @Override
  public boolean requiresLayout() {
    return true;
  }
}
