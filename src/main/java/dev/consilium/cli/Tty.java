package dev.consilium.cli;

import java.io.IOException;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** Whether one stream is a terminal. Java's console speaks only for input and output together. */
public final class Tty {
  private static final int USUAL_COLUMNS = 80;
  private static final Optional<TerminalProvider> PROVIDER = provider();

  private Tty() {}

  public static boolean isStandardError() {
    return !"dumb".equals(System.getenv("TERM")) && is(SystemStream.Error);
  }

  static boolean isStandardInput() {
    return is(SystemStream.Input);
  }

  static Screen screen(SystemStream stream) {
    if ("dumb".equals(System.getenv("TERM")) || !is(stream)) {
      return Screen.PIPE;
    }
    int columns = PROVIDER.map(provider -> provider.systemStreamWidth(stream)).orElse(0);
    return new Screen(
        columns > 0 ? columns : USUAL_COLUMNS, StringUtils.isEmpty(System.getenv("NO_COLOR")));
  }

  private static boolean is(SystemStream stream) {
    try {
      return PROVIDER.filter(provider -> provider.isSystemStream(stream)).isPresent();
    } catch (LinkageError _) {
      return false;
    }
  }

  private static Optional<TerminalProvider> provider() {
    try {
      return Optional.of(TerminalProvider.load("ffm"));
    } catch (IOException | LinkageError _) {
      return Optional.empty();
    }
  }
}
