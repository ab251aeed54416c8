package dev.consilium.desktop.markdown;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Two versions of a line, word by word. */
final class WordDiff {
  enum Kind {
    KEPT,
    REMOVED,
    ADDED
  }

  record Span(Kind kind, String text) {}

  private static final Pattern TOKEN =
      Pattern.compile("[\\u2E80-\\uD7AF]|[\\p{L}\\p{M}\\p{N}_&&[^\\u2E80-\\uD7AF]]+|\\X");

  /** What is kept between two changes joins them unless it is longer than this. */
  private static final int SCRAP = 12;

  private WordDiff() {}

  static List<Span> of(String before, String after) {
    List<Span> spans = new ArrayList<>();
    StringBuilder removed = new StringBuilder();
    StringBuilder added = new StringBuilder();
    List<AbstractDelta<String>> deltas =
        DiffUtils.diff(tokens(before), tokens(after), true).getDeltas();
    for (int i = 0; i < deltas.size(); i++) {
      String was = String.join("", deltas.get(i).getSource().getLines());
      boolean isScrap = i > 0 && i < deltas.size() - 1 && was.length() <= SCRAP;
      if (deltas.get(i).getType() == DeltaType.EQUAL && !isScrap) {
        flush(removed, added, spans);
        spans.add(new Span(Kind.KEPT, was));
      } else {
        removed.append(was);
        deltas.get(i).getTarget().getLines().forEach(added::append);
      }
    }
    flush(removed, added, spans);
    return spans;
  }

  private static void flush(StringBuilder removed, StringBuilder added, List<Span> spans) {
    spans.add(new Span(Kind.REMOVED, removed.toString()));
    spans.add(new Span(Kind.ADDED, added.toString()));
    removed.setLength(0);
    added.setLength(0);
  }

  private static List<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }
}
