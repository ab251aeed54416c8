package dev.consilium.guard;

import dev.consilium.settings.Settings;
import dev.consilium.support.Words;
import java.io.IOException;
import java.util.Optional;

/** The name under which the user commits. */
public final class GitUser {
  private GitUser() {}

  public static Optional<String> name(Settings settings) {
    try {
      return Optional.of(Words.line(new GitConfig(settings.home().root(), settings).userName()))
          .filter(name -> !name.isEmpty());
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}
