package dev.consilium.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.steps.Steps;
import dev.consilium.sessions.DecisionStatus;
import dev.consilium.sessions.Disposition;
import dev.consilium.support.Markdown;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What the brief and the record both say of a decision, as Markdown. {@code run} has its answer.
 */
record DecisionFacts(PanelState run, Surroundings surroundings) {
  Disposition disposition() {
    return run.steering().disposition();
  }

  LocalDate date() {
    return requireNonNullElse(
        disposition().date(), LocalDate.ofInstant(run.startedAt(), ZoneId.systemDefault()));
  }

  /** The question that opened the session, and those since that bore on the decision. */
  List<String> questions() {
    List<String> before =
        run.spec().material().followsOn() ? surroundings.questionsBefore(run) : List.of();
    return Stream.concat(before.stream(), Stream.of(run.spec().problem())).distinct().toList();
  }

  /**
   * The user's own options by name, with how the experts rated each. A mean would show concerns as
   * 70% approval.
   */
  String options() {
    return Steps.RATE.options(run).stream()
        .map(
            option ->
                "- **%s**: %s"
                    .formatted(
                        Markdown.inline(option.name()),
                        StringUtils.defaultIfEmpty(
                            OutcomeText.tally(
                                option.ratings().values().stream().map(Reply.Rating::verdict)),
                            "not rated")))
        .collect(joining("\n"));
  }

  /** What the user said in setting the status. */
  String note() {
    String note = Markdown.inline(disposition().note());
    return disposition().status() == DecisionStatus.OVERRIDDEN
        ? "**The panel's advice was not followed.** " + note
        : note;
  }

  /** {@code records} gives the file in which a run's decision is recorded, if there is one. */
  String relations(Function<String, Optional<String>> records) {
    return Markdown.join(
        relation("Supersedes", disposition().supersedes(), records),
        relation("Superseded by", disposition().supersededBy(), records));
  }

  private String relation(String verb, String other, Function<String, Optional<String>> records) {
    if (other.isEmpty()) {
      return "";
    }
    boolean isRun = !other.contains(".");
    String name = Markdown.inline(isRun ? surroundings.titleOf(other).orElse(other) : other);
    return verb
        + " "
        + (isRun ? records.apply(other) : Optional.of(other))
            .map(
                file ->
                    "[" + name + "](" + URLEncoder.encode(file, UTF_8).replace("+", "%20") + ")")
            .orElse("“" + name + "” (" + other + ")")
        + ".";
  }

  /** The assumption, what would overturn it, and how to check it. */
  String assumption(Notes.Assumption each) {
    String standing =
        run.steering().checked().contains(each.text())
            ? "Checked"
            : each.source() == Notes.Source.GUESSED ? "Assumed" : "Given";
    CallText text = new CallText(run);
    return "- **%s:** %s Look again if: %s To check: %s"
        .formatted(
            standing,
            sentence(text.inline(each.text())),
            sentence(text.inline(each.flipsWhen())),
            sentence(text.inline(each.check())));
  }

  static String sentence(String text) {
    return text.matches("(?s).*[.!?。…]") ? text : text + ".";
  }
}
