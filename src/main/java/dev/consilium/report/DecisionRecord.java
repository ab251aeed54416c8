package dev.consilium.report;

import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Answer;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.Outcome;
import dev.consilium.support.InputException;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A run as an architecture decision record in the style of MADR, written by code alone. */
final class DecisionRecord {
  private static final String MISSING = "*Missing: the chair's answer did not cover this.*";

  private final PanelState run;

  /** The same as {@code run}, unless a later pass has begun and has no answer. */
  private final PanelState latest;

  private final Answer answer;
  private final CallText text;

  private DecisionRecord(PanelState run, PanelState latest) {
    this.run = run;
    this.latest = latest;
    answer = Answer.of(run);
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
    String chosen = run.deliberation().chosen().orElseThrow();
    String recommendation =
        section(Answer.Section.RECOMMENDATION)
            .orElseGet(() -> text.block(AnswerText.parts(run, _ -> "").getFirst()));
    return Markdown.join(
        "---\nstatus: proposed\ndate: "
            + LocalDate.ofInstant(run.startedAt(), ZoneId.systemDefault())
            + "\n---",
        "# " + Markdown.inline(title),
        "## Context and Problem Statement",
        Markdown.quote(run.spec().problem()),
        Markdown.bullets(
            Stream.concat(
                    run.steering().facts().stream(),
                    run.spec().material().attachments().stream().map(a -> "Attached: " + a.name()))
                .toList()),
        "## Considered Options",
        Movement.of(run).stream().map(option -> option(option, chosen)).collect(joining("\n")),
        "### Why the others lost",
        part(Answer.Section.OPTIONS),
        text.of(Steps.RESOLUTION.key(run)),
        "## Decision Outcome",
        "Chosen option: " + text.solution(chosen) + ". " + Outcome.headline(run) + ".",
        recommendation,
        "### Consequences",
        part(Answer.Section.TRADE_OFFS),
        section(Answer.Section.CAVEATS).orElse(""),
        "### Confirmation",
        part(Answer.Section.NEXT_STEPS),
        "### Cost of reversal",
        part(Answer.Section.REVERSAL),
        "## Dissent",
        StringUtils.defaultIfEmpty(
            dissent(), "None: every vote approved, and no objection is open."),
        "## When to look again",
        StringUtils.defaultIfEmpty(
            Markdown.bullets(
                answer.assumptions().stream()
                    .map(
                        a ->
                            "%s (assumed: %s; %s). Check: %s"
                                .formatted(
                                    a.flipsWhen(), a.text(), Words.lower(a.source()), a.check()))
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
        answer.references().stream()
            .flatMap(id -> run.findings().find(id).stream())
            .map(f -> "- [" + f.id() + "] " + text.inline(f.text()))
            .collect(joining("\n")));
  }

  private String option(Movement option, String chosen) {
    String letter = option.seat().letter();
    return "- **%s**, %s approval%s: %s%s"
        .formatted(
            text.solution(letter),
            run.deliberation().lastRound().score(letter).percent(),
            letter.equals(chosen) ? ", chosen" : "",
            text.inline(option.first()),
            option.last().equals(option.first())
                ? ""
                : " After review: " + text.inline(option.last()));
  }

  private String part(Answer.Section section) {
    return section(section).orElse(MISSING);
  }

  private Optional<String> section(Answer.Section section) {
    return answer.section(section).map(run.citations()::shown).map(Markdown::section);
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
        Markdown.join(objections.map(text::finding)),
        RunReport.reservations(run),
        since.isEmpty() ? "" : "### Raised after this answer",
        since);
  }
}
