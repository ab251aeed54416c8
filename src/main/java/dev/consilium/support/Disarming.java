package dev.consilium.support;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;

/** Turns what would act on a page into text, by putting a backslash before it. */
final class Disarming {
  private final Source source;
  private final BitSet escapes = new BitSet();

  /** Where in the text each position that the parser gives really is. */
  private final int[] places;

  private Disarming(String text) {
    source = new Source(text);
    places = IntStream.range(0, text.length()).toArray();
  }

  static boolean isActive(Node node) {
    return switch (node) {
      case HtmlBlock _, HtmlInline _, Image _, LinkReferenceDefinition _ -> true;
      case Link link -> !Markdown.isWebLink(link.getDestination());
      default -> false;
    };
  }

  static String of(String text, Node document) {
    Disarming disarming = new Disarming(text);
    Source.nodes(document).forEach(disarming::visit);
    disarming.escapes.stream().forEach(at -> disarming.source.insert(at, "\\"));
    return disarming.source.edited();
  }

  private void visit(Node node) {
    List<SourceSpan> spans = node.getSourceSpans();
    switch (node) {
      case TableCell _ -> spans.forEach(this::allowForEscapedBars);
      case HtmlBlock _ -> markOpeningTags(spans);
      case HtmlInline _ -> mark(spans, "<");
      case Image _, LinkReferenceDefinition _ -> mark(spans, "[");
      case Link _ when isActive(node) -> mark(spans, "[<");
      default -> {}
    }
  }

  /** Inside a cell the parser counts positions after it has taken the backslash from each bar. */
  private void allowForEscapedBars(SourceSpan cell) {
    int counted = cell.getInputIndex();
    for (int at = counted; at < Source.end(cell); at++) {
      if (!source.text().startsWith("\\|", at)) {
        places[counted++] = at;
      }
    }
  }

  /** The rest is Markdown once these are text, and any code in it must stay as written. */
  private void markOpeningTags(List<SourceSpan> lines) {
    for (SourceSpan span : lines) {
      String line = source.text(span).stripLeading();
      if (line.startsWith("```") || line.startsWith("~~~")) {
        return;
      }
      if (line.startsWith("<")) {
        escapes.set(Source.end(span) - line.length());
      }
    }
  }

  private void mark(List<SourceSpan> spans, String characters) {
    for (SourceSpan span : spans) {
      for (int i = span.getInputIndex(); i < Source.end(span); i++) {
        char character = source.text().charAt(places[i]);
        if (character == '\\') {
          i++;
        } else if (characters.indexOf(character) >= 0) {
          escapes.set(places[i]);
        }
      }
    }
  }
}
