package dev.consilium.report;

import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Severity;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.run.Outcome;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The result of a run as Markdown: the decision, the outcome, the dissent, and then the answer. */
public final class AnswerText {
  static final String AGAINST_VOTES =
      "**The answer does not take the course that the panel's votes favoured.**";
  private static final int LONGEST_TITLE = 90;

  private AnswerText() {}

  /** What the command prints. A run with no answer gives its first take, marked as that. */
  public static String of(PanelState run) {
    return Markdown.join(
        "# " + new CallText(run).inline(headline(run)),
        standing(run),
        above(run),
        body(run),
        below(run));
  }

  /** For a blind judge, whom the headline and the outcome would tell whose answer it is. */
  public static String unlabelled(PanelState run) {
    return Markdown.join(above(run), body(run));
  }

  /** For a terminal, where the last lines are the ones in view. */
  public static String endingOnDecision(PanelState run) {
    return Markdown.join(
        below(run),
        "---",
        "# " + Markdown.inline(title(run)),
        above(run),
        body(run),
        "---",
        "**" + new CallText(run).inline(headline(run)) + "**",
        standing(run));
  }

  /** A few words on what the run is about. */
  public static String title(PanelState run) {
    return StringUtils.defaultIfEmpty(
        Steps.FRAME.of(run).title(), Words.excerpt(run.spec().problem(), LONGEST_TITLE));
  }

  /** The decision in one sentence, once the run has its answer. */
  public static Optional<String> decision(PanelState run) {
    return Optional.of(Steps.NOTES.of(run).decision())
        .filter(decision -> run.status().isAnswered() && !decision.isEmpty());
  }

  /** What to do or, failing that, how the run came out. */
  public static String headline(PanelState run) {
    return decision(run).orElseGet(() -> Outcome.headline(run));
  }

  private static String standing(PanelState run) {
    if (!run.status().isAnswered()) {
      return Markdown.inline(run.reason());
    }
    return decision(run).isPresent()
        ? "*" + OutcomeText.summary(run) + "*"
        : Markdown.join(OutcomeText.approval(run), OutcomeText.signOff(run));
  }

  /** What a reader must see before the answer: losses, and dissent from its course. */
  public static String above(PanelState run) {
    boolean unedited = run.deliberation().answer().isEmpty() && run.lastAnswered().isEmpty();
    // With no answer, those on the first take are listed under it.
    List<Finding> objections =
        Points.standing(run).stream()
            .filter(finding -> !(unedited && finding.isOnChair()))
            .toList();
    return Markdown.join(
        section("Partial result", Markdown.bullets(OutcomeText.lossesByCause(run))),
        run.deliberation().isAgainstVotes() ? AGAINST_VOTES : "",
        section("Open objections", new CallText(run).points(objections)));
  }

  private static String body(PanelState run) {
    CallText text = new CallText(run);
    Optional<String> answer = run.deliberation().answer().map(text::block);
    if (run.status().isAnswered()) {
      // Without a heading of its own it would read as part of the last objection.
      return answer
          .map(
              safe ->
                  above(run).isEmpty() || safe.matches("(?s)#{1,2} .*")
                      ? safe
                      : section("Answer", safe))
          .orElse("");
    }
    return answer
        .map(safe -> section("Answer, not signed off", safe))
        .or(
            () ->
                run.deliberation()
                    .firstTake()
                    .filter(_ -> run.lastAnswered().isEmpty())
                    .map(
                        take ->
                            Markdown.join(
                                section("First take, unreviewed", text.block(take)),
                                againstFirstTake(run))))
        .orElse("");
  }

  /** The findings that no edit has taken into account. */
  public static String againstFirstTake(PanelState run) {
    List<Finding> open = run.findings().on(CallKey.CHAIR).stream().filter(Finding::open).toList();
    return section("Findings against the first take", new CallText(run).points(open));
  }

  private static String below(PanelState run) {
    String footer = footer(run);
    return Markdown.join(
        section("Objections to other courses", new CallText(run).points(Points.setAside(run))),
        footer.isEmpty() ? "" : "---",
        footer);
  }

  /** Anything that a reader of the answer should know. */
  public static String footer(PanelState run) {
    List<String> notes = new ArrayList<>(run.notes());
    int invented = run.citations().notFound().size();
    if (invented > 0) {
      notes.add(
          Words.count(invented, "quotation")
              + " of "
              + run.citations().all().size()
              + " could not be found in the files.");
    }
    run.findings().dismissed().stream()
        .filter(f -> f.severity() == Severity.BLOCKING)
        .forEach(f -> notes.add("You dismissed the objection " + f.id() + ": " + f.dismissal()));
    return Markdown.join(Markdown.bullets(notes), Markdown.inline(run.unsavedWarning()));
  }

  public static String section(String heading, String content) {
    return content.isBlank() ? "" : "## " + heading + "\n\n" + content;
  }
}
