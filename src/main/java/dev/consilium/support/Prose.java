package dev.consilium.support;

import java.util.BitSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.IndentedCodeBlock;

/** Edits Markdown and leaves its code blocks as they are. */
public final class Prose {
  private Prose() {}

  /** Replaces each match that starts outside a code block. */
  public static String replaced(
      String markdown, Pattern pattern, Function<MatchResult, String> replacement) {
    if (!pattern.matcher(markdown).find()) {
      return markdown;
    }
    // A fence around a whole reply makes no code of it.
    String text = Fences.unwrapped(markdown);
    BitSet code = new BitSet();
    Source.nodes(new Source(text).parse()).stream()
        .filter(node -> node instanceof FencedCodeBlock || node instanceof IndentedCodeBlock)
        .flatMap(node -> node.getSourceSpans().stream())
        .forEach(span -> code.set(span.getInputIndex(), Source.end(span)));
    return pattern
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    code.get(found.start()) ? found.group() : replacement.apply(found)));
  }
}
