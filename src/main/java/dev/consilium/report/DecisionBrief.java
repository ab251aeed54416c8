package dev.consilium.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Gists;
import dev.consilium.panel.steps.Steps;
import dev.consilium.sessions.Disposition;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.text.BreakIterator;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.StrongEmphasis;

/**
 * One page for someone who was not there. It starts with the decision, and is written by code
 * alone.
 */
final class DecisionBrief {
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("d MMMM yyyy", Locale.ENGLISH);
  private static final int QUESTION = 450;
  private static final int ENOUGH_WHY = 350;
  private static final int MOST_WHY = 900;
  private static final int MOST_OBJECTIONS = 3;

  private final PanelState run;
  private final DecisionFacts facts;
  private final CallText text;
  private final Notes notes;

  DecisionBrief(DecisionFacts facts) {
    this.facts = facts;
    run = facts.run();
    text = new CallText(run);
    notes = Steps.NOTES.of(run);
  }

  String write() {
    Disposition made = facts.disposition();
    return Markdown.join(
        "# " + Markdown.inline(headline()),
        "*"
            + Markdown.inline(
                StringUtils.capitalize(Words.lower(made.status()))
                    + (made.deciders().isEmpty() ? "" : " by " + made.deciders())
                    + ", "
                    + DATE.format(facts.date())
                    + " · "
                    + OutcomeText.summary(run))
            + "*",
        facts.note(),
        facts.relations(_ -> Optional.empty()),
        part(
            "The question",
            question(facts.questions().getFirst())
                + (facts.questions().size() == 1
                    ? ""
                    : " Then: " + question(facts.questions().getLast()))),
        part(
            "Added since",
            Markdown.inline(
                Words.abridged(
                    run.steering().facts().stream()
                        .map(Words::line)
                        .map(DecisionFacts::sentence)
                        .collect(joining(" ")),
                    MOST_WHY))),
        part("The answer", opening()),
        dissent(),
        part("Other courses", section(Notes.Section.OPTIONS)),
        facts.options().isEmpty()
            ? ""
            : "**How the experts rated the options.**\n\n" + facts.options(),
        part("What it gives up", section(Notes.Section.TRADE_OFFS)),
        part("Risks", section(Notes.Section.CAVEATS)),
        part("Undoing it", section(Notes.Section.REVERSAL)),
        unchecked(),
        made.lookAgain() == null
            ? ""
            : part("Look again", "On " + DATE.format(made.lookAgain()) + "."),
        "*From a panel of language models (Consilium, "
            + run.spec().id()
            + "). Its approval measures agreement, not correctness.*");
  }

  /** Whoever reads no further must not act on advice that no longer stands. */
  private String headline() {
    return switch (facts.disposition().status()) {
      case PROPOSED, ACCEPTED -> Gists.decision(run);
      case OVERRIDDEN -> "Not followed: " + Gists.decision(run);
      case SUPERSEDED -> "Superseded: " + Gists.decision(run);
    };
  }

  private static String part(String name, String content) {
    return content.isBlank() ? "" : "**" + name + ".** " + content;
  }

  /** People set the scene first and ask last, so a long one loses its middle. */
  private static String question(String problem) {
    String line = Words.line(problem);
    if (line.length() <= QUESTION) {
      return Markdown.inline(line);
    }
    BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.ROOT);
    sentences.setText(line);
    int scene = sentences.preceding(QUESTION * 2 / 3);
    int ask = sentences.following(line.length() - QUESTION / 2);
    return Markdown.inline(
        scene == 0 || ask == line.length()
            ? Words.excerpt(line, QUESTION)
            : line.substring(0, scene) + "… " + line.substring(ask));
  }

  /** Version 0.1 wrote these at any length. */
  private String section(Notes.Section section) {
    return notes
        .section(section)
        .map(words -> Markdown.inline(Words.excerpt(plain(words), QUESTION)))
        .orElse("");
  }

  private String plain(String markdown) {
    return Markdown.plain(run.citations().removed(markdown));
  }

  /** The answer's first paragraphs, up to any list, table or code that they lead into. */
  private String opening() {
    String answer =
        run.citations()
            .removed(requireNonNullElse(notes.advice(), run.deliberation().answer().orElseThrow()));
    StringBuilder why = new StringBuilder();
    for (Node block = Markdown.parse(answer).getFirstChild();
        block != null && why.length() < ENOUGH_WHY;
        block = block.getNext()) {
      if (block instanceof Heading || (!why.isEmpty() && isBoldLine(block))) {
        continue;
      }
      if (block instanceof Paragraph) {
        why.append(Markdown.plain(block)).append(' ');
      } else if (!why.isEmpty()) {
        break;
      }
    }
    // A last sentence that ends in a colon introduces what is not here.
    return Markdown.inline(
        Words.excerpt(why.toString().replaceFirst("(?<=[.!?] )[^.!?]*: $", ""), MOST_WHY));
  }

  /** Models write headings this way too. */
  private static boolean isBoldLine(Node block) {
    return block.getFirstChild() instanceof StrongEmphasis bold && bold.getNext() == null;
  }

  private String dissent() {
    List<Points.Point> points = Points.of(run, Points.standing(run));
    return Markdown.join(
        run.deliberation().isAgainstVotes() ? AnswerText.AGAINST_VOTES : "",
        run.isPartial()
            ? part("Partial", Markdown.inline(String.join(" ", OutcomeText.lossesByCause(run))))
            : "",
        points.isEmpty()
            ? ""
            : "**Open objections.**"
                + (points.size() > MOST_OBJECTIONS
                    ? " These are "
                        + MOST_OBJECTIONS
                        + " of "
                        + points.size()
                        + "; the full report has the rest."
                    : ""),
        points.stream()
            .limit(MOST_OBJECTIONS)
            .map(
                point ->
                    "- **"
                        + text.label(point.lead().raisedBy())
                        + ":** "
                        + text.inline(point.lead().text()))
            .collect(joining("\n")));
  }

  private String unchecked() {
    String list =
        Gists.unchecked(run).stream()
            .map(
                each ->
                    "- "
                        + Markdown.inline(
                            DecisionFacts.sentence(plain(each.text()))
                                + " "
                                + DecisionFacts.sentence(plain(each.check()))))
            .collect(joining("\n"));
    return list.isEmpty() ? "" : "**Assumed, and still to check.**\n\n" + list;
  }
}
