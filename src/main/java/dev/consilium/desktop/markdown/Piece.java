package dev.consilium.desktop.markdown;

import java.util.List;

/**
 * One stretch of a document. Marks and remarks are given as data and never as characters in the
 * Markdown, so no text can pass for one.
 */
public sealed interface Piece {
  record Prose(String markdown) implements Piece {}

  /** Markdown with what was taken out and put in marked. The two sides may be the same. */
  record Tracked(String before, String after) implements Piece {}

  /** The reason for the change above it. */
  record Note(List<Phrase> phrases) implements Piece {}

  /** A link that opens or closes something that is folded away. */
  record Fold(String text, String link, boolean isOpen) implements Piece {}

  /** Literal text, with its link or an empty one, and its style classes. */
  record Phrase(String text, String link, List<String> styles) {
    public static Phrase of(String text, String... styles) {
      return new Phrase(text, "", List.of(styles));
    }

    public Phrase to(String destination) {
      return new Phrase(text, destination, styles);
    }
  }
}
