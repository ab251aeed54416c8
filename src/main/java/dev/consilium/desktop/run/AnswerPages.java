package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.markdown.Piece;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.report.AnswerText;
import dev.consilium.report.CallText;
import dev.consilium.report.ComparisonText;
import dev.consilium.report.DecisionText;
import dev.consilium.report.NotesText;
import dev.consilium.report.Points;
import dev.consilium.report.ReviewText;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The answer with what stands around it, and the reasoning behind it. */
record AnswerPages(PanelState run, Folds folds) {
  private static final String RULE = "---";

  /** Dissent from its course is above it. What argues for other courses is under it. */
  List<Piece> answer() {
    CallText text = new CallText(run);
    String above = AnswerText.above(run);
    String footer = AnswerText.footer(run);
    String cases = new ReviewText(run).cases();
    List<Finding> aside = Points.setAside(run);
    List<Piece> page = new ArrayList<>();
    page.add(new Piece.Prose(Markdown.join(above, above.isEmpty() ? "" : RULE)));
    page.add(new Piece.Prose(text.block(run.deliberation().answer().orElse(""))));
    if (!footer.isEmpty() || !cases.isEmpty() || !aside.isEmpty()) {
      page.add(new Piece.Prose(Markdown.join(RULE, footer)));
    }
    if (!aside.isEmpty()) {
      folds
          .of(
              "aside",
              Messages.get("answer.setAside", Words.count(aside.size(), "objection")),
              List.of(new Piece.Prose(text.points(aside))))
          .forEach(page::add);
    }
    page.add(new Piece.Prose(cases));
    return page;
  }

  List<Piece> reasoning() {
    ReviewText review = new ReviewText(run);
    DecisionText decision = new DecisionText(run);
    Piece notes =
        new Piece.Prose(
            Markdown.join(
                new NotesText(run).reasoning(),
                AnswerText.section(Messages.get("answer.ratings"), review.ratings()),
                decision.movement(),
                decision.quotations(),
                new ComparisonText(run).singleCall()));
    Stream<Piece> read =
        run.spec().material().repository().stream()
            .flatMap(
                _ ->
                    folds.of(
                        "research",
                        Messages.get("research.title"),
                        List.of(
                            new Piece.Prose(
                                new ResearchText(new RunSnapshot(run, Map.of())).ofAll()))));
    return Stream.concat(read, Stream.of(notes)).toList();
  }
}
