package dev.consilium.panel.steps;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.ReplySchema;
import dev.consilium.panel.Severity;
import dev.consilium.run.CallKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * The fields of one structured reply. Agreement must be explicit and well formed; dissent counts
 * however it is written.
 */
final class ReplyReader {
  static final String NO_REASON = "No reason was given.";
  private static final Pattern FINDING_NUMBER =
      Pattern.compile("(?i)(?<=\\bF|\\bF )\\d{1,6}\\b|^\\d{1,6}$");

  private final PanelState run;
  private final CallKey call;
  private final JsonNode json;

  ReplyReader(PanelState run, CallKey call, String text) {
    this.run = run;
    this.call = call;
    json = FinalJson.in(text);
  }

  Reply.Review review() {
    requireList("findings");
    return new Reply.Review(
        optionalText("summary"),
        json.path("findings").valueStream().flatMap(this::raised).distinct().toList());
  }

  /**
   * Blocking findings in a reply that was asked for none, unless they only repeat one that stays
   * open.
   */
  List<Reply.Raised> newObjections() {
    List<String> settled =
        responses().stream().filter(Reply.Response::agreed).map(Reply.Response::finding).toList();
    return json.path("findings")
        .valueStream()
        .filter(finding -> severity(finding).equals(Optional.of(Severity.BLOCKING)))
        .flatMap(this::raised)
        .filter(
            raised ->
                run.findings().on(raised.solution()).stream()
                    .noneMatch(
                        f ->
                            f.isObjection()
                                && f.text().equals(raised.text())
                                && !settled.contains(f.id())))
        .distinct()
        .toList();
  }

  private Stream<Reply.Raised> raised(JsonNode finding) {
    Severity severity = severity(finding).orElseThrow(() -> unreadable("severity"));
    return Stream.concat(
            Stream.of(text(finding, "text")),
            severity == Severity.BLOCKING
                ? Stream.of(optionalText("summary"), NO_REASON)
                : Stream.empty())
        .filter(ReplyReader::hasWords)
        .limit(1)
        .flatMap(
            text ->
                solutionsMeant(finding)
                    .map(solution -> new Reply.Raised(solution, severity, text)));
  }

  private static Optional<Severity> severity(JsonNode finding) {
    return FinalJson.blocks(text(finding, "severity"))
        ? Optional.of(Severity.BLOCKING)
        : find(finding, "severity", Severity.class);
  }

  /** A finding that names no solution of this round goes to them all. */
  private Stream<String> solutionsMeant(JsonNode finding) {
    if (!call.target().isEmpty()) {
      return Stream.of(call.target());
    }
    List<String> named =
        Stream.concat(finding.path("solutions").valueStream(), Stream.of(finding.path("solution")))
            .map(ReplyReader::letter)
            .filter(solutions()::contains)
            .distinct()
            .toList();
    return named.isEmpty() ? solutions().stream() : named.stream();
  }

  private List<String> solutions() {
    return run.deliberation().round(call.round()).seats();
  }

  /**
   * One answer to each finding that is the speaker's to answer. Of two that conflict, the one that
   * disagrees counts.
   */
  List<Reply.Response> responses() {
    Map<String, Reply.Response> kept = new LinkedHashMap<>();
    for (JsonNode answer : json.path("answers")) {
      FINDING_NUMBER
          .matcher(answer.path("finding").asText(""))
          .results()
          .flatMap(number -> run.findings().find("F" + number.group()).stream())
          .filter(finding -> finding.isFor(call))
          .forEach(
              finding ->
                  kept.merge(
                      finding.id(),
                      new Reply.Response(
                          finding.id(), answer.path("agreed").asBoolean(), text(answer, "text")),
                      (first, second) -> second.agreed() ? first : second));
    }
    return List.copyOf(kept.values());
  }

  /** The letter of one of this round's solutions. */
  String solution(String field) {
    String letter = letter(json.path(field));
    require(solutions().contains(letter), field);
    return letter;
  }

  <E extends Enum<E>> E constant(String field, Class<E> type) {
    return find(json, field, type).orElseThrow(() -> unreadable(field));
  }

  boolean flag(String field) {
    require(json.path(field).isBoolean(), field);
    return json.path(field).asBoolean();
  }

  boolean flagOr(String field, boolean otherwise) {
    return json.path(field).asBoolean(otherwise);
  }

  void requireList(String field) {
    require(json.path(field).isArray(), field);
  }

  JsonNode field(String field) {
    return json.path(field);
  }

  Stream<JsonNode> items(String field) {
    return json.path(field).valueStream();
  }

  String optionalText(String field) {
    return text(json, field);
  }

  /** It may be empty, but must be there. */
  String text(String field) {
    require(json.path(field).isTextual(), field);
    return optionalText(field);
  }

  String requiredText(String field) {
    require(!text(field).isEmpty(), field);
    return text(field);
  }

  static boolean hasWords(String text) {
    return text.codePoints().anyMatch(Character::isLetterOrDigit);
  }

  static String text(JsonNode object, String field) {
    String text = object.path(field).asText("");
    boolean cutBySchema = text.length() == ReplySchema.COMPACT_TEXT && !text.matches("(?s).*[.!?]");
    return text.strip() + (cutBySchema ? "…" : "");
  }

  static String letter(JsonNode value) {
    return value.asText("").strip().toUpperCase(Locale.ROOT).replace("SOLUTION ", "");
  }

  static <E extends Enum<E>> Optional<E> find(JsonNode object, String field, Class<E> type) {
    return Optional.ofNullable(
        EnumUtils.getEnumIgnoreCase(type, StringUtils.strip(text(object, field), ".!* ")));
  }

  void require(boolean valid, String field) {
    if (!valid) {
      throw unreadable(field);
    }
  }

  private ModelFailure unreadable(String field) {
    ModelRef model = run.step(call).model(run.spec(), call);
    return new ModelFailure(
        Fault.UNREADABLE,
        "%s's %s sent a reply that does not fit the required JSON (no valid \"%s\"). Try again, or use a stronger model."
            .formatted(
                Connections.KNOWN
                    .find(model.connection())
                    .map(Connection::title)
                    .orElse(model.connection()),
                model.shortName(),
                field));
  }
}
