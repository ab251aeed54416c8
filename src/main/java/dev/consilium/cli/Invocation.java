package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.Sessions;
import dev.consilium.sessions.Damage;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the commands of one invocation share. */
final class Invocation implements AutoCloseable {
  private static final Duration LOOK_EVERY = Duration.ofMillis(250);

  private final Map<String, String> environment;
  private final Terminal terminal;
  private @Nullable Consilium consilium;
  private @Nullable Thread watch;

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
      Sessions sessions = consilium.sessions();
      watch = Thread.ofPlatform().name("store-watch").daemon().start(() -> tellWaits(sessions));
    }
    return consilium;
  }

  private void tellWaits(Sessions sessions) {
    try {
      for (Optional<String> told = Optional.empty(); ; Thread.sleep(LOOK_EVERY)) {
        Optional<String> now = sessions.waitingFor();
        if (!now.equals(told)) {
          now.ifPresent(terminal::tell);
          told = now;
        }
      }
    } catch (InterruptedException _) {
      // The command has ended.
    }
  }

  @Override
  public void close() {
    if (consilium != null && watch != null) {
      try {
        consilium.close();
        consilium.sessions().damage().ifPresent(this::offer);
      } finally {
        watch.interrupt();
      }
    }
  }

  private void offer(Damage damage) {
    if (damage.backup().isPresent()) {
      terminal.tell(damage.describe() + " Bring it back with: consult restore");
    } else {
      terminal.tell(damage.describe());
      consilium().sessions().declineBackup(damage);
    }
  }
}
