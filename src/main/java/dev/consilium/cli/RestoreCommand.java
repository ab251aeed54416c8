package dev.consilium.cli;

import dev.consilium.Sessions;
import dev.consilium.run.Damage;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code consult restore}. */
@Command(
    name = "restore",
    description = "After a damaged database was set aside, bring back its newest backup.")
final class RestoreCommand implements Runnable {
  @Option(names = "--decline", description = "Stop offering it. The files stay.")
  boolean decline;

  private final Invocation invocation;

  RestoreCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public void run() {
    Sessions sessions = invocation.consilium().sessions();
    // Damage is found only by reading.
    var _ = sessions.list();
    Damage damage =
        sessions
            .damage()
            .orElseThrow(
                () ->
                    new InputException(
                        "No database has been set aside, so there is nothing to restore."));
    if (decline) {
      sessions.declineBackup(damage);
    } else {
      invocation
          .terminal()
          .tell("Restored " + Words.count(sessions.restoreBackup(damage), "session") + ".");
    }
  }
}
