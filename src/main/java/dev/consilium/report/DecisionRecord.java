package dev.consilium.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Finding;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Gists;
import dev.consilium.panel.steps.Steps;
import dev.consilium.sessions.Disposition;
import dev.consilium.support.Json;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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

  private final DecisionFacts facts;

  DecisionRecord(DecisionFacts facts, PanelState latest) {
    this.facts = facts;
    run = facts.run();
    this.latest = latest;
    notes = Steps.NOTES.of(run);
    text = new CallText(run);
  }

  /** The words by which a folder's record is known to be of this run. */
  static String source(String id) {
    return "Written from Consilium's " + id;
  }

  /**
   * {@code records} gives the file in which another run's decision is recorded, if there is one.
   */
  String write(String title, Function<String, Optional<String>> records) {
    Disposition made = facts.disposition();
    List<String> questions = facts.questions();
    // A JSON string is a YAML one too.
    return Markdown.join(
        "---\nstatus: "
            + Words.lower(made.status())
            + "\ndate: "
            + facts.date()
            + "\ndeciders: "
            + Json.write(
                made.deciders().isEmpty() ? facts.surroundings().usualDecider() : made.deciders())
            + "\n---",
        "# " + Markdown.inline(title),
        facts.relations(records),
        "## Context and Problem Statement",
        Markdown.quote(questions.getFirst()),
        Markdown.join(
            questions.stream().skip(1).map(later -> "And later:\n\n" + Markdown.quote(later))),
        Markdown.bullets(
            Stream.of(
                    run.steering().facts().stream(),
                    run.spec().material().repository().stream()
                        .map(codebase -> "Repository: " + codebase.title()),
                    run.spec().material().attachments().stream().map(a -> "Attached: " + a.name()))
                .flatMap(lines -> lines)
                .toList()),
        "## Considered Options",
        StringUtils.defaultIfEmpty(
            facts.options(), "- **Chosen:** " + Markdown.inline(Gists.decision(run))),
        "### Why the others lost",
        part(Notes.Section.OPTIONS),
        run.deliberation()
            .resolution()
            .map(
                ruling ->
                    "The vote did not agree, and the chair ruled: " + text.inline(ruling.reason()))
            .orElse(""),
        "## Decision Outcome",
        facts.note(),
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
        made.lookAgain() == null
            ? ""
            : "On " + made.lookAgain() + ", or sooner if one of these fails.",
        StringUtils.defaultIfEmpty(
            notes.assumptions().stream()
                .filter(each -> !run.steering().hasCorrected(each.text()))
                .map(facts::assumption)
                .collect(joining("\n")),
            MISSING),
        "## More Information",
        source(run.spec().id())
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
