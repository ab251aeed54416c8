package dev.consilium.desktop.drafts;

import dev.consilium.repository.Change;
import dev.consilium.repository.Codebase;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The folder that a panel is to read, and the change in it to review.
 *
 * @param range empty for the uncommitted work, and null for no change
 */
public record RepositoryChoice(String folder, @Nullable String range) {
  /** Leaves out the session's repository. */
  public static final RepositoryChoice NONE = new RepositoryChoice("", null);

  public static RepositoryChoice of(Codebase codebase) {
    Change change = codebase.change();
    return new RepositoryChoice(codebase.source(), change == null ? null : change.range());
  }

  public Path path() {
    return Path.of(folder);
  }

  public String name() {
    return Objects.toString(path().getFileName(), folder);
  }
}
