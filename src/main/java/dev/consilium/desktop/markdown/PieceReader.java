package dev.consilium.desktop.markdown;

import dev.consilium.support.Controls;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Reads one view's pieces as parts, and remembers the last that it read. For any thread. */
final class PieceReader {
  private final UnaryOperator<String> addLinks;
  private volatile Map<Piece, List<Part>> known = Map.of();

  PieceReader(UnaryOperator<String> addLinks) {
    this.addLinks = addLinks;
  }

  List<Part> read(List<Piece> pieces) {
    Map<Piece, List<Part>> before = known;
    Map<Piece, List<Part>> now = new HashMap<>();
    for (Piece piece : pieces) {
      now.put(piece, Objects.requireNonNullElseGet(before.get(piece), () -> parts(piece)));
    }
    known = now;
    return pieces.stream().map(now::get).flatMap(List::stream).toList();
  }

  private List<Part> parts(Piece piece) {
    return MarkdownLayout.parts(piece, text -> addLinks.apply(Controls.removed(text)));
  }
}
