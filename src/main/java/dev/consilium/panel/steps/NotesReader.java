package dev.consilium.panel.steps;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Revision;
import dev.consilium.support.Words;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads the chair's notes, and drops whatever refers to something that the run does not have. */
record NotesReader(PanelState run, ReplyReader reply) {
  private static final int LONGEST_DECISION = 300;
  private static final Map<Notes.Section, String> SECTIONS =
      Map.of(
          Notes.Section.CONVERGENCE,
          "convergence",
          Notes.Section.TRADE_OFFS,
          "trade_offs",
          Notes.Section.OPTIONS,
          "alternatives",
          Notes.Section.CAVEATS,
          "caveats",
          Notes.Section.REVERSAL,
          "reversal");

  /** {@code pieces} are the changes that the chair was shown, in their order. */
  Notes notes(List<NotesPart> parts, List<Revision.Piece> pieces) {
    return parts.stream()
        .map(
            part ->
                switch (part) {
                  case REASONING -> reasoning();
                  case CHANGES -> changes(pieces);
                  case POINTS ->
                      new Notes("", List.of(), points(), Map.of(), List.of(), List.of(), "", null);
                  case ASSUMPTIONS ->
                      new Notes(
                          "", List.of(), List.of(), Map.of(), assumptions(), List.of(), "", null);
                })
        .reduce(Notes::and)
        .orElseThrow();
  }

  private Notes reasoning() {
    Map<Notes.Section, String> sections = new EnumMap<>(Notes.Section.class);
    SECTIONS.forEach((section, field) -> sections.put(section, reply.optionalText(field)));
    sections.values().removeIf(String::isEmpty);
    return new Notes(
        Words.excerpt(reply.requiredText("summary"), LONGEST_DECISION),
        List.of(),
        List.of(),
        sections,
        List.of(),
        List.of(),
        ReplyReader.letter(reply.field("choice")),
        null);
  }

  private Notes changes(List<Revision.Piece> pieces) {
    List<Notes.Change> changes =
        reply.items("changes").flatMap(change -> change(change, pieces).stream()).toList();
    List<String> ids =
        changes.stream()
            .flatMap(change -> change.sources().stream())
            .filter(this::isId)
            .distinct()
            .toList();
    return new Notes("", changes, List.of(), Map.of(), List.of(), ids, "", null);
  }

  private List<Notes.Assumption> assumptions() {
    return reply
        .items("assumptions")
        .map(NotesReader::assumption)
        .filter(each -> !each.text().isEmpty())
        .distinct()
        .toList();
  }

  private Optional<Notes.Change> change(JsonNode change, List<Revision.Piece> pieces) {
    int number = change.path("number").asInt();
    List<String> sources =
        words(change.path("sources"))
            .map(word -> isId(word) ? word : word.toLowerCase(Locale.ROOT))
            .filter(this::exists)
            .distinct()
            .toList();
    return number < 1 || number > pieces.size()
        ? Optional.empty()
        : Optional.of(
            new Notes.Change(
                pieces.get(number - 1), Words.line(ReplyReader.text(change, "reason")), sources));
  }

  private boolean exists(String source) {
    return switch (source) {
      case Notes.USER -> !run.steering().facts().isEmpty();
      case Notes.CHALLENGE -> Steps.CHALLENGE.calls(run).anyMatch(run::isFinished);
      default -> isId(source);
    };
  }

  private boolean isId(String word) {
    return run.findings().find(word).isPresent() || Solutions.analysis(run, word).isPresent();
  }

  /** A finding belongs to the first point that names it. */
  private List<Notes.Point> points() {
    Set<String> taken = new HashSet<>();
    return reply
        .items("points")
        .map(
            point ->
                new Notes.Point(
                    Words.line(ReplyReader.text(point, "title")),
                    words(point.path("findings"))
                        .filter(id -> run.findings().find(id).isPresent() && taken.add(id))
                        .toList(),
                    Words.line(ReplyReader.text(point, "left_out"))))
        .filter(point -> !point.findings().isEmpty())
        .toList();
  }

  private static Stream<String> words(JsonNode list) {
    return list.valueStream()
        .flatMap(item -> Arrays.stream(StringUtils.split(item.asText(""), "[],; ")));
  }

  /** An unclear source counts as a guess, which claims the least. */
  private static Notes.Assumption assumption(JsonNode each) {
    return new Notes.Assumption(
        Words.line(ReplyReader.text(each, "text")),
        ReplyReader.find(each, "source", Notes.Source.class).orElse(Notes.Source.GUESSED),
        Words.line(ReplyReader.text(each, "flips_when")),
        Words.line(ReplyReader.text(each, "check")));
  }
}
