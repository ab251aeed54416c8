package dev.consilium.desktop.markdown;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** One paragraph of a rendered document. Equal lines look the same, so they need no redrawing. */
record Line(Block block, List<Span> spans) {
  /**
   * A paragraph's look.
   *
   * @param marker the bullet or number that hangs in its indent
   * @param tabs the column positions of a table row
   */
  record Block(List<String> styles, int depth, String marker, List<Double> tabs, Mark mark) {
    static final Block PLAIN = new Block(List.of(), 0, "", List.of(), Mark.UNTRACKED);

    boolean isCode() {
      return styles.contains(Part.CODE);
    }
  }

  /** What an edit did to a line. */
  enum Mark {
    UNTRACKED(""),
    KEPT(""),
    ADDED("+"),
    REMOVED("−"),
    EDITED("±");

    final String sign;

    Mark(String sign) {
      this.sign = sign;
    }
  }

  /** A run of text's look, and where it leads if it is a link. */
  record Ink(List<String> styles, String link) {
    static final Ink PLAIN = new Ink(List.of(), "");

    Ink with(String style) {
      return new Ink(Stream.concat(styles.stream(), Stream.of(style)).toList(), link);
    }
  }

  record Span(String text, Ink ink) {}

  String text() {
    return text(spans);
  }

  static String text(List<Span> spans) {
    return spans.stream().map(Span::text).collect(joining());
  }
}
