package org.acmeproject.jetty.util.log;

public interface Logger {
  void warn(String format, Object... values);
}
