package dev.consilium.cli;

import java.io.IOException;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** Whether one stream is a terminal. Java's console speaks only for input and output together. */
public final class Tty {
  private Tty() {}

  public static boolean isStandardError() {
    return !"dumb".equals(System.getenv("TERM")) && is(SystemStream.Error);
  }

  static boolean isStandardInput() {
    return is(SystemStream.Input);
  }

  private static boolean is(SystemStream stream) {
    try {
      return TerminalProvider.load("ffm").isSystemStream(stream);
    } catch (IOException | LinkageError _) {
      return false;
    }
  }
}
