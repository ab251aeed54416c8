package dev.consilium.desktop.run;

import dev.consilium.desktop.markdown.Piece;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which of a page's folded passages the reader has opened. Immutable. */
record Folds(Set<String> open) {
  static final Folds CLOSED = new Folds(Set.of());
  private static final String LINK = "fold:";

  /** These, after {@code link} was followed. Most links are no fold's, and change nothing. */
  Folds after(String link) {
    Set<String> next = new HashSet<>(open);
    if (link.startsWith(LINK) && !next.remove(link)) {
      next.add(link);
    }
    return new Folds(next);
  }

  /** The fold's own line, and {@code inside} if it is open. */
  Stream<Piece> of(String id, String text, List<Piece> inside) {
    boolean isOpen = open.contains(LINK + id);
    return Stream.concat(
        Stream.of(new Piece.Fold(text, LINK + id, isOpen)),
        isOpen ? inside.stream() : Stream.empty());
  }
}
