package dev.consilium.cli;

import java.util.ArrayList;
import java.util.List;

/**
 * Shows the first take on a terminal as it is written. Other lines wait, so as not to cut into it.
 */
final class FirstTakeEcho {
  private final Terminal terminal;
  private final List<String> waiting = new ArrayList<>();
  private boolean streaming;

  FirstTakeEcho(Terminal terminal) {
    this.terminal = terminal;
  }

  synchronized void write(String piece) {
    if (!streaming) {
      streaming = true;
      terminal.tell("\n── First take, not yet reviewed ──\n");
    }
    terminal.stream(piece);
  }

  /** Ends the first take, whole or not. */
  synchronized void end() {
    if (streaming) {
      streaming = false;
      terminal.tell("\n\n── End of the first take ──\n");
      waiting.forEach(terminal::tell);
      waiting.clear();
    }
  }

  synchronized void tell(String line) {
    if (streaming) {
      waiting.add(line);
    } else {
      terminal.tell(line);
    }
  }

  synchronized void status(String line) {
    if (!streaming) {
      terminal.status(line);
    }
  }
}
