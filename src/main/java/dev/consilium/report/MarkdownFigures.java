package dev.consilium.report;

import dev.consilium.attachments.Attachment;
import dev.consilium.panel.Ballot;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Round;
import dev.consilium.seats.Seat;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A vote table and a Mermaid graph, both of which GitHub draws. */
record MarkdownFigures(Function<Attachment, Optional<String>> imagePath)
    implements RunReport.Figures {
  static String symbol(Ballot ballot) {
    Reply.Vote vote = ballot.vote();
    if (vote == null) {
      return ballot.abstained() ? "abstained" : "not cast";
    }
    return switch (vote.verdict()) {
      case APPROVE -> "✓ approve";
      case CONCERNS -> "△ concerns";
      case OBJECT -> "✗ object";
    };
  }

  @Override
  public String votes(PanelState run) {
    CallText text = new CallText(run);
    Round round = run.deliberation().lastRound();
    Stream<List<String>> rows =
        round.seats().stream()
            .map(
                voter ->
                    row(
                        round,
                        text.label(voter),
                        on -> round.ballot(voter, on).map(MarkdownFigures::symbol).orElse("·")));
    return Markdown.table(
        row(round, "Voter, on", solution -> text.label(solution) + " (" + solution + ")"),
        Stream.concat(
            rows,
            Stream.of(
                row(
                    round,
                    "**Mean**",
                    solution -> "**" + round.score(solution).percent() + "**"))));
  }

  private static List<String> row(Round round, String heading, UnaryOperator<String> cell) {
    return Stream.concat(Stream.of(heading), round.seats().stream().map(cell)).toList();
  }

  @Override
  public String reviews(PanelState run) {
    Round round = run.deliberation().lastRound();
    StringBuilder graph = new StringBuilder("graph LR");
    for (Seat seat : run.spec().seats()) {
      graph.append(
          "\n  %s[\"%s\"]"
              .formatted(
                  seat.letter(), seat.expert().label().replaceAll("[^\\p{L}\\p{M}\\p{N}]+", " ")));
    }
    for (Ballot pair : round.ballots()) {
      ReviewMark mark =
          ReviewMark.of(run, round, ReviewMark.call(run, round, pair.voter(), pair.solution()));
      String arrow =
          mark == ReviewMark.BLOCKING
              ? "==>"
              : mark == ReviewMark.FAILED || mark == ReviewMark.WAITING ? "-.->" : "-->";
      graph.append(
          "\n  %s %s|%s| %s".formatted(pair.voter(), arrow, Words.lower(mark), pair.solution()));
    }
    return Markdown.join(
        "An arrow is a review, labelled with its worst finding.",
        Markdown.code(graph.toString(), "mermaid"));
  }

  @Override
  public String picture(Attachment image) {
    return imagePath
        .apply(image)
        .map(path -> "![" + Markdown.inline(image.name()) + "](<" + path + ">)")
        .orElse("");
  }
}
