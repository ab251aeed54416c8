package dev.consilium.cli;

import dev.consilium.Sessions;
import dev.consilium.sessions.Damage;
import dev.consilium.support.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code consult restore}. */
@Command(
    name = "restore",
    description = "Check the stored sessions, and bring them back if they are damaged or missing.")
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
    Damage damage =
        sessions
            .findDamage()
            .orElseThrow(
                () ->
                    new InputException(
                        "The stored sessions are sound, so there is nothing to restore."));
    if (decline) {
      sessions.declineBackup(damage);
    } else {
      invocation.terminal().tell(sessions.restoreBackup(damage).describe());
    }
  }
}
