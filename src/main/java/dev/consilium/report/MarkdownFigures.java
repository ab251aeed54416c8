package dev.consilium.report;

import dev.consilium.attachments.Attachment;
import dev.consilium.panel.Ballot;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Round;
import dev.consilium.seats.Seat;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A vote table and a Mermaid graph, both of which GitHub draws. */
record MarkdownFigures(Function<Attachment, Optional<String>> imagePath)
    implements RunReport.Figures {

  @Override
  public String heatmap(PanelState run, Heatmap map) {
    return table(run, map);
  }

  static String table(PanelState run, Heatmap map) {
    Stream<List<String>> rows =
        map.seats().stream()
            .map(
                seat ->
                    row(
                        map,
                        Markdown.inline(run.spec().label(seat)),
                        column -> column.cell().apply(seat).symbol()));
    return map.columns().isEmpty()
        ? ""
        : Markdown.table(
            row(map, map.corner(), column -> Markdown.inline(column.name())),
            Stream.concat(
                rows,
                Stream.of(
                    row(
                        map,
                        "**Mean**",
                        column -> column.mean().isEmpty() ? "" : "**" + column.mean() + "**"))));
  }

  private static List<String> row(
      Heatmap map, String heading, Function<Heatmap.Column, String> cell) {
    return Stream.concat(Stream.of(heading), map.columns().stream().map(cell)).toList();
  }

  @Override
  public String changes(PanelState run, boolean full) {
    return full ? new ReviewText(run).changes() : new ReviewText(run).reasons();
  }

  @Override
  public String quotations(PanelState run, boolean full) {
    return full ? new DecisionText(run).quotations() : "";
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
        "An arrow is a review, labelled with its worst finding that is still open.",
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
