package acme;

interface AuditLog {
  void info(String format, Object... values);

  void alarm(Throwable cause, String message);
}

class Notices {
  static void warn(String message) {
    System.getLogger("notices").log(System.Logger.Level.WARNING, "[notice] " + message);
  }

  static void start() {
    warn("Library started");
  }
}

class Billing {
  void charge(AuditLog log, int amount, Exception e) {
    log.info("Charged %d", amount);
    log.alarm(e, "Charge failed");
    Notices.warn("Card expires soon");
  }
}
