package dev.consilium.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Finding;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Rate;
import dev.consilium.panel.steps.Steps;
import dev.consilium.support.InputException;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A run as an architecture decision record in the style of MADR, written by code alone. */
final class DecisionRecord {
  private static final String MISSING = "*Missing: the chair's notes did not cover this.*";

  private final PanelState run;

  /** The same as {@code run}, unless a later pass has begun and has no answer. */
  private final PanelState latest;

  private final Notes notes;
  private final CallText text;

  private DecisionRecord(PanelState run, PanelState latest) {
    this.run = run;
    this.latest = latest;
    notes = Steps.NOTES.of(run);
    text = new CallText(run);
  }

  static String of(PanelState run, String title) {
    PanelState answered =
        run.lastAnswered()
            .orElseThrow(
                () ->
                    new InputException(
                        run.spec().id()
                            + " has no answer, so there is no decision to record: resume it first."));
    return new DecisionRecord(answered, run).write(title);
  }

  private String write(String title) {

    return Markdown.join(
        "---\nstatus: proposed\ndate: "
            + LocalDate.ofInstant(run.startedAt(), ZoneId.systemDefault())
            + "\n---",
        "# " + Markdown.inline(title),
        "## Context and Problem Statement",
        Markdown.quote(run.spec().problem()),
        Markdown.bullets(
            Stream.of(
                    run.steering().facts().stream(),
                    run.spec().material().repository().stream()
                        .map(codebase -> "Repository: " + codebase.title()),
                    run.spec().material().attachments().stream().map(a -> "Attached: " + a.name()))
                .flatMap(lines -> lines)
                .toList()),
        "## Considered Options",
        options(),
        "### Why the others lost",
        part(Notes.Section.OPTIONS),
        text.of(Steps.RESOLUTION.key(run)),
        "## Decision Outcome",
        AnswerText.decision(run).map(decision -> "**" + text.inline(decision) + "**").orElse(""),
        OutcomeText.summary(run) + ".",
        Markdown.demoted(
            text.block(
                requireNonNullElse(notes.advice(), run.deliberation().answer().orElseThrow())),
            3),
        "### Consequences",
        part(Notes.Section.TRADE_OFFS),
        new NotesText(run).of(Notes.Section.CAVEATS),
        "### Cost of reversal",
        part(Notes.Section.REVERSAL),
        "## Dissent",
        StringUtils.defaultIfEmpty(
            dissent(), "None: every vote approved, and no objection is open."),
        "## When to look again",
        StringUtils.defaultIfEmpty(
            Markdown.bullets(
                notes.assumptions().stream()
                    .map(
                        a ->
                            "%s (assumed: %s; %s). Check: %s"
                                .formatted(
                                    a.flipsWhen(), a.text(), Words.lower(a.source()), a.check()))
                    .map(run.citations()::shown)
                    .toList()),
            MISSING),
        "## More Information",
        "Written from Consilium's "
            + run.spec().id()
            + ", by a panel of language models. "
            + OutcomeText.approval(run)
            + " "
            + Markdown.inline(Movement.diversity(run)),
        latest.pass() == run.pass()
            ? ""
            : "This is answer %d. A later pass has no answer yet; it began because %s."
                .formatted(run.pass(), Markdown.inline(latest.laterPasses().getLast().why())),
        Markdown.bullets(OutcomeText.lossesByCause(run)),
        notes.refersTo().stream()
            .flatMap(id -> run.findings().find(id).stream())
            .filter(_ -> notes.withinAnswer())
            .map(f -> "- [" + f.id() + "] " + text.inline(f.text()))
            .collect(joining("\n")));
  }

  /** The user's own, by name, or else each expert's position. */
  private String options() {
    List<Rate.Rated> named = Steps.RATE.options(run);
    return (named.isEmpty()
            ? Movement.of(run).stream().map(this::position)
            : named.stream()
                .map(
                    option ->
                        "- **%s**, %s approval"
                            .formatted(Markdown.inline(option.name()), option.score().percent())))
        .collect(joining("\n"));
  }

  private String position(Movement option) {
    String letter = option.seat().letter();
    return "- **%s**, %s approval%s: %s%s"
        .formatted(
            text.solution(letter),
            run.deliberation().lastRound().score(letter).percent(),
            run.deliberation().chosen().equals(Optional.of(letter)) ? ", favoured" : "",
            text.inline(option.first()),
            option.last().equals(option.first())
                ? ""
                : " After review: " + text.inline(option.last()));
  }

  private String part(Notes.Section section) {
    return StringUtils.defaultIfEmpty(new NotesText(run).of(section), MISSING);
  }

  private String dissent() {
    Stream<Finding> objections =
        Stream.concat(run.findings().objections().stream(), run.findings().dismissed().stream());
    String since =
        Markdown.join(
            latest.findings().objections().stream()
                .filter(finding -> run.findings().find(finding.id()).isEmpty())
                .map(text::finding));
    return Markdown.join(
        run.deliberation().isAgainstVotes() ? AnswerText.AGAINST_VOTES : "",
        text.points(objections.toList()),
        RunReport.reservations(run),
        since.isEmpty() ? "" : "### Raised after this answer",
        since);
  }
}
