package org.tinylog;

public final class Logger {
  public static native void info(String format, Object... values);
}
