package dev.consilium.run;

import dev.consilium.attachments.Attachment;
import dev.consilium.repository.Change;
import dev.consilium.repository.Codebase;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the experts read besides the problem, fixed when the consultation starts.
 *
 * @param history the session's earlier turns
 * @param linked the transcripts and runs that the problem links to
 * @param context the user's standing context, and the repository's
 */
public record Material(
    String history,
    String linked,
    List<Attachment> attachments,
    String context,
    @Nullable Codebase codebase) {
  public static final Material NONE = new Material("", "", List.of());

  public Material {
    context = Objects.toString(context, "");
  }

  public Material(String history, String linked, List<Attachment> attachments) {
    this(history, linked, attachments, "", null);
  }

  public Optional<Codebase> repository() {
    return Optional.ofNullable(codebase);
  }

  public Optional<Change> change() {
    return repository().map(Codebase::change);
  }

  /** How often an expert may look further into the repository. */
  public int turns() {
    return codebase == null ? 0 : codebase.turns();
  }

  public int tokensPerTurn() {
    return codebase == null ? 0 : codebase.tokensPerTurn();
  }

  public Material withHistory(String earlier) {
    return new Material(earlier, linked, attachments, context, codebase);
  }
}
