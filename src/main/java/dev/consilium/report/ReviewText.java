package dev.consilium.report;

import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Revision;
import dev.consilium.panel.steps.Challenge;
import dev.consilium.panel.steps.Steps;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** What the panel adds to a plain answer, as Markdown sections. Each may be empty. */
public final class ReviewText {
  private static final int CONTEXT = 40;

  private final PanelState run;
  private final CallText text;

  public ReviewText(PanelState run) {
    this.run = run;
    text = new CallText(run);
  }

  /** The short form, for a terminal or an assistant. */
  public String digest() {
    return Markdown.join(reasons(), options(), cases(), questions(), missingExpert());
  }

  /** Each change by its reason alone. */
  String reasons() {
    return changes(_ -> "");
  }

  /** Each change with its reason and its words. */
  public String changes() {
    return changes(
        piece ->
            Markdown.join(
                piece.before().isEmpty() ? "" : "Was:\n\n" + text.quote(piece.before()),
                piece.after().isEmpty() ? "" : "Now:\n\n" + text.quote(piece.after())));
  }

  private String changes(Function<Revision.Piece, String> words) {
    List<TrackedChange> changes = TrackedChange.of(run);
    String list =
        Markdown.join(
            IntStream.range(0, changes.size())
                .mapToObj(
                    i ->
                        Markdown.join(
                            "**" + (i + 1) + ".** " + Markdown.inline(caption(changes.get(i))),
                            words.apply(changes.get(i).piece()))));
    return !wasEdited()
        ? ""
        : AnswerText.section(
            "What review changed", changes.isEmpty() ? "Review changed nothing." : list);
  }

  /** Whether there is both a first take and an answer to compare. */
  public boolean wasEdited() {
    return run.deliberation().firstTake().isPresent() && run.deliberation().answer().isPresent();
  }

  /** Plain text, such as "The grant was missing (caught by Database: F3)". */
  String caption(TrackedChange change) {
    Revision.Piece piece = change.piece();
    String reason =
        StringUtils.defaultIfEmpty(
            run.citations().shown(change.reason()),
            (piece.before().isEmpty()
                    ? "Added “"
                    : piece.after().isEmpty() ? "Cut “" : "Reworded “")
                + Words.excerpt(
                    run.citations()
                        .shown(StringUtils.defaultIfEmpty(piece.after(), piece.before())),
                    CONTEXT)
                + "”");
    String ids = change.findings().stream().map(Finding::id).collect(joining(", "));
    return reason
        + (change.caughtBy().isEmpty()
            ? ""
            : " (caught by " + change.credit(run.spec()) + (ids.isEmpty() ? "" : ": " + ids) + ")");
  }

  /** The options by name, with each expert's rating. */
  public String options() {
    return AnswerText.section("Your options", MarkdownFigures.table(run, Heatmap.ofOptions(run)));
  }

  /** Why each expert rated each option as it did. */
  public String ratings() {
    return Markdown.bullets(
        Steps.RATE.options(run).stream()
            .flatMap(
                option ->
                    option.ratings().entrySet().stream()
                        .map(
                            by ->
                                "%s on %s (%s): %s"
                                    .formatted(
                                        run.spec().label(by.getKey()),
                                        option.name(),
                                        by.getValue().verdict(),
                                        run.citations().shown(by.getValue().reason()))))
            .toList());
  }

  /** The best case for another course, or for each option. */
  public String cases() {
    return Markdown.join(
        Steps.CHALLENGE.argued(run).entrySet().stream()
            .map(each -> bestCase(each.getKey(), each.getValue())));
  }

  private String bestCase(Challenge.Case made, String argument) {
    return AnswerText.section(
        "The best case for "
            + (made.option().isEmpty() ? "another course" : Markdown.inline(made.option())),
        Markdown.join(
            text.label(made.call().speaker()) + " was asked to argue this.", text.quote(argument)));
  }

  /** Those that are still open, under the numbers by which they are answered. */
  public String questions() {

    return AnswerText.section(
        "The panel asks",
        Markdown.join(
            Steps.FRAME.openQuestions(run).stream()
                .map(
                    open ->
                        "**"
                            + Steps.FRAME.of(run).number(open)
                            + ".** "
                            + text.inline(open.text())
                            + (open.assumed().isEmpty()
                                ? ""
                                : " Assumed meanwhile: " + text.inline(open.assumed())))));
  }

  public String missingExpert() {
    return Steps.FRAME
        .missingExpert(run)
        .map(
            id ->
                AnswerText.section(
                    "The panel lacks an expert",
                    Markdown.inline(
                        StringUtils.capitalize(
                                Strings.CS.removeEnd(id, "_expert").replace('_', ' '))
                            + ". "
                            + Steps.FRAME.of(run).whyMissing())))
        .orElse("");
  }
}
