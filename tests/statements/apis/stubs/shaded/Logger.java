package org.acme.shaded.org.slf4j;

public interface Logger {
  void info(String format, Object value);
}
