package dev.consilium.run;

import dev.consilium.attachments.Attachment;
import dev.consilium.repository.Change;
import dev.consilium.repository.Codebase;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the experts read besides the problem, fixed when the consultation starts.
 *
 * @param history the session's earlier turns; empty in a stored run that has a {@code recall}
 * @param linked the transcripts and runs that the problem links to
 * @param context the user's standing context, and the repository's
 */
public record Material(
    String history,
    String linked,
    List<Attachment> attachments,
    String context,
    @Nullable Codebase codebase,
    @Nullable Recall recall) {
  /**
   * What it takes to write the session's history again. Storing the text with each turn would grow
   * with the square of their number.
   *
   * @param earlier how many events each earlier run had, by its id, newest run first
   */
  public record Recall(Map<String, Integer> earlier, int context, int spare) {}

  public static final Material NONE = new Material("", "", List.of());

  public Material {
    context = Objects.toString(context, "");
  }

  public Material(String history, String linked, List<Attachment> attachments) {
    this(history, linked, attachments, "", null);
  }

  public Material(
      String history,
      String linked,
      List<Attachment> attachments,
      String context,
      @Nullable Codebase codebase) {
    this(history, linked, attachments, context, codebase, null);
  }

  public boolean followsOn() {
    return recall != null || !history.isEmpty();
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
    return new Material(earlier, linked, attachments, context, codebase, recall);
  }

  public Material recalling(Recall earlier) {
    return new Material("", linked, attachments, context, codebase, earlier);
  }
}
