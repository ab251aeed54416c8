package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.sessions.Entry;
import dev.consilium.support.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code consult sent}. */
@Command(name = "sent", description = "List everything that a run sent from this computer.")
final class SentCommand implements Runnable {
  @Parameters(paramLabel = "ID", description = "A run's id, or a session's id or name.")
  String id = "";

  @Option(names = "--full", description = "Include the text itself.")
  boolean full;

  private final Invocation invocation;

  SentCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public void run() {
    Consilium consilium = invocation.consilium();
    for (Entry entry : consilium.sessions().named(id)) {
      if (entry.isRoom()) {
        throw new InputException(
            "A room sends its transcript, its attachments and your standing context: see consult export "
                + entry.id()
                + ".");
      }
      invocation.terminal().show(consilium.runs().sent(consilium.run(entry.id()), full));
    }
  }
}
