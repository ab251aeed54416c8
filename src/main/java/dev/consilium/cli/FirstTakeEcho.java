package dev.consilium.cli;

import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.Node;

/**
 * Shows the first take on a terminal, a block at a time as each is finished. Other lines wait, so
 * as not to cut into it.
 */
final class FirstTakeEcho {
  private final Terminal terminal;
  private final List<String> waiting = new ArrayList<>();
  private final StringBuilder unshown = new StringBuilder();
  private boolean streaming;

  FirstTakeEcho(Terminal terminal) {
    this.terminal = terminal;
  }

  synchronized void write(String piece) {
    if (!streaming) {
      streaming = true;
      terminal.tell("\n── First take, not yet reviewed ──");
    }
    unshown.append(piece);
    // Only a whole line shows whether it opens a block or goes on with a list.
    if (piece.contains("\n")) {
      Node last = Markdown.parse(unshown.substring(0, unshown.lastIndexOf("\n"))).getLastChild();
      if (last != null && last.getPrevious() != null && !last.getSourceSpans().isEmpty()) {
        show(last.getSourceSpans().getFirst().getInputIndex());
      }
    }
  }

  private void show(int length) {
    String finished = unshown.substring(0, length);
    unshown.delete(0, length);
    if (!finished.isBlank()) {
      terminal.remark(Markdown.block(finished));
    }
  }

  /** Ends the first take, whole or not. */
  synchronized void end() {
    if (streaming) {
      streaming = false;
      show(unshown.length());
      terminal.tell("\n── End of the first take ──\n");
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
}
