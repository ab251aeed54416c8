package dev.consilium.cli;

import dev.consilium.PanelRequest;
import dev.consilium.support.TextFiles;
import java.io.IOException;

/** Reads what is piped to a command. */
final class StandardInput {
  private StandardInput() {}

  /** {@code argument}, or standard input if it is a dash. */
  static String textOrInput(Terminal terminal, String argument) throws IOException {
    // Enough bytes that anything longer is over the limit in any encoding.
    return argument.equals("-")
        ? TextFiles.decode(terminal.in().readNBytes(PanelRequest.LONGEST_PROBLEM * 4 + 16))
        : argument;
  }
}
