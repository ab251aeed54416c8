package dev.consilium.desktop.markdown;

import dev.consilium.support.Controls;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns the pieces of a document into the lines of a text area. */
final class MarkdownLayout {
  static final int INDENT = 22;
  static final int GUTTER = 20;

  private MarkdownLayout() {}

  /** {@code prepare} rewrites Markdown just before it is read. */
  static List<Part> parts(Piece piece, UnaryOperator<String> prepare) {
    return switch (piece) {
      case Piece.Prose(String markdown) -> Parts.of(prepare.apply(markdown));
      case Piece.Tracked(String before, String after) ->
          Redline.of(Parts.of(prepare.apply(before)), Parts.of(prepare.apply(after)));
      case Piece.Note(List<Piece.Phrase> phrases) -> remark("md-note", "", phrases, Line.Mark.KEPT);
      case Piece.Fold fold ->
          remark(
              "md-fold",
              fold.isOpen() ? "▼" : "▶",
              List.of(Piece.Phrase.of(fold.text(), "md-small").to(fold.link())),
              Line.Mark.UNTRACKED);
    };
  }

  private static List<Part> remark(
      String style, String marker, List<Piece.Phrase> phrases, Line.Mark mark) {
    List<Line.Span> spans = phrases.stream().map(MarkdownLayout::span).toList();
    return List.of(
        new Part(
            style,
            marker.isEmpty() ? 0 : 1,
            marker,
            false,
            List.of(new Part.Row(List.of(spans), mark))));
  }

  private static Line.Span span(Piece.Phrase phrase) {
    Line.Ink ink = new Line.Ink(phrase.styles(), phrase.link());
    return new Line.Span(
        Controls.removed(phrase.text()).replaceAll("\\R|\\t", " "),
        phrase.link().isEmpty() ? ink : ink.with("md-link"));
  }

  static List<Line> lines(List<Part> parts, double width) {
    List<Line> lines = new ArrayList<>();
    for (Part part : parts) {
      if (part.style().equals(Part.TABLE)) {
        double gutter = part.rows().getFirst().mark() == Line.Mark.UNTRACKED ? 0 : GUTTER;
        double room = (width - gutter - part.depth() * INDENT) / TableLayout.CHARACTER_WIDTH;
        lines.addAll(new TableLayout(part).lines((int) room));
        lines.add(
            new Line(
                new Line.Block(List.of("md-gap"), 0, "", List.of(), Line.Mark.UNTRACKED),
                List.of()));
      } else {
        addRows(part, lines);
      }
    }
    return lines;
  }

  private static void addRows(Part part, List<Line> lines) {
    String style =
        lines.isEmpty() && part.style().equals("md-heading") ? "md-opening" : part.style();
    for (int i = 0; i < part.rows().size(); i++) {
      Part.Row row = part.rows().get(i);
      List<String> styles = edged(style, i, part.rows().size());
      if (part.quoted()) {
        styles.add("md-quote");
      }
      lines.add(
          new Line(
              new Line.Block(
                  styles, part.depth(), i == 0 ? part.marker() : "", List.of(), row.mark()),
              row.cells().getFirst()));
    }
  }

  /** The styles of line {@code index} of a block, which mark its first and last. */
  static List<String> edged(String style, int index, int count) {
    List<String> styles = new ArrayList<>(List.of(style));
    if (index == 0) {
      styles.add("md-first");
    }
    if (index == count - 1) {
      styles.add("md-last");
    }
    return styles;
  }
}
