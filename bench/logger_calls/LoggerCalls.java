import java.util.regex.Pattern;

/**
 * Says by names alone whether a call looks like logging. It shares no code or data with Logwright, and errs
 * towards yes: it also takes a project's own logger types.
 */
final class LoggerCalls {
  private static final String LEVELS = "trace|debug|info|warn|warning|error|fatal|severe|config|fine|finer|finest";
  private static final Pattern LOGGER = Pattern.compile(".*(Logger|[/$]Log|/Category|/LogAccessor)");
  private static final Pattern LOGGER_METHOD =
      Pattern.compile("(" + LEVELS + "|log)[fv]?|logp|logrb|printf|entering|exiting|throwing|catching");
  private static final Pattern BUILDER =
      Pattern.compile(".*(/LoggingEventBuilder|/LogBuilder|/LoggingApi|Logger\\$Api|/slog/Event)");
  private static final Pattern TRAIT_METHOD = Pattern.compile(LEVELS + "|log(Trace|Debug|Info|Warning|Error)");

  static boolean matches(String owner, String name, String descriptor) {
    if (!descriptor.endsWith(")V")) return false;
    if (descriptor.startsWith("(Lscala/Function0;") || descriptor.contains("/spark/internal/LogEntry;")) {
      return TRAIT_METHOD.matcher(name).matches();
    }
    if (name.startsWith("log") && BUILDER.matcher(owner).matches()) return name.matches("logf?");
    return LOGGER_METHOD.matcher(name).matches() && LOGGER.matcher(owner).matches() && !descriptor.equals("()V");
  }
}
