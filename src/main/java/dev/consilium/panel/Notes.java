package dev.consilium.panel;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the chair sets beside the answer. Whatever it left out is empty.
 *
 * @param decision what to do, in one sentence
 * @param refersTo the findings' ids and solutions' letters that the answer draws on
 * @param closest the one of several tied solutions that the chair prefers
 * @param advice the answer without its sections, where its own text has them, as in version 0.1
 */
public record Notes(
    String decision,
    List<Change> changes,
    List<Point> points,
    Map<Section, String> sections,
    List<Assumption> assumptions,
    List<String> refersTo,
    String closest,
    @Nullable String advice)
    implements Reply {
  public static final Notes NONE =
      new Notes("", List.of(), List.of(), Map.of(), List.of(), List.of(), "", null);

  /** The source of a change that came from the case for another course. */
  public static final String CHALLENGE = "challenge";

  /** The source of a change that came from something that the user added. */
  public static final String USER = "user";

  public enum Section {
    CONVERGENCE,
    TRADE_OFFS,
    OPTIONS,
    CAVEATS,
    REVERSAL
  }

  public enum Source {
    GIVEN,
    ATTACHMENT,
    GUESSED
  }

  /** {@code sources} are findings' ids, solutions' letters, {@link #CHALLENGE} or {@link #USER}. */
  public record Change(Revision.Piece piece, String reason, List<String> sources) {}

  /** Findings that say one thing. {@code leftOut} is why the answer does without it, if it does. */
  public record Point(String title, List<String> findings, String leftOut) {}

  public record Assumption(String text, Source source, String flipsWhen, String check) {}

  /** With another part of the same notes, which fills other fields. */
  public Notes and(Notes other) {
    return new Notes(
        decision + other.decision,
        changes.isEmpty() ? other.changes : changes,
        points.isEmpty() ? other.points : points,
        sections.isEmpty() ? other.sections : sections,
        assumptions.isEmpty() ? other.assumptions : assumptions,
        refersTo.isEmpty() ? other.refersTo : refersTo,
        closest + other.closest,
        advice);
  }

  public boolean withinAnswer() {
    return advice != null;
  }

  public Optional<String> section(Section section) {
    return Optional.ofNullable(sections.get(section));
  }

  @Override
  public Stream<String> texts() {
    return Stream.of(
            Stream.of(decision),
            changes.stream().map(Change::reason),
            points.stream().map(Point::leftOut),
            sections.values().stream(),
            assumptions.stream().map(Assumption::text))
        .flatMap(texts -> texts);
  }

  @Override
  public String gist() {
    return " is written";
  }
}
