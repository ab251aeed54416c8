package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.Sessions;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the commands of one invocation share. */
final class Invocation implements AutoCloseable {
  private final Map<String, String> environment;
  private final Terminal terminal;
  private @Nullable Consilium consilium;

  Invocation(Map<String, String> environment, Terminal terminal) {
    this.environment = environment;
    this.terminal = terminal;
  }

  Terminal terminal() {
    return terminal;
  }

  /** Opened on first use, so that help and version stay instant. */
  Consilium consilium() {
    if (consilium == null) {
      consilium = Consilium.open(environment);
    }
    return consilium;
  }

  @Override
  public void close() {
    if (consilium != null) {
      consilium.close();
      Sessions sessions = consilium.sessions();
      sessions
          .damage()
          .ifPresent(
              damage -> {
                terminal.tell(
                    damage.describe()
                        + damage
                            .backup()
                            .map(_ -> " Bring it back with: consult restore")
                            .orElse(""));
                if (damage.backup().isEmpty()) {
                  sessions.declineBackup(damage);
                }
              });
    }
  }
}
