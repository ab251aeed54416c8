package dev.consilium.desktop.markdown;

import dev.consilium.desktop.kit.Links;
import dev.consilium.sessions.Wikilinks;
import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;

/** Turns the inside of a paragraph into spans. HTML stays text, and an image is only its name. */
final class Inlines {
  private static final Pattern CJK = Pattern.compile("[\\u2E80-\\uD7AF]");

  private final List<List<Line.Span>> lines = new ArrayList<>(List.of(new ArrayList<>()));

  private Inlines() {}

  /** The spans of each line; a line break starts a new one. */
  static List<List<Line.Span>> of(Node parent, Line.Ink ink) {
    Inlines inlines = new Inlines();
    inlines.children(parent, ink);
    return inlines.lines;
  }

  private void children(Node parent, Line.Ink ink) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      switch (node) {
        case Text text -> addWithWikilinks(text.getLiteral(), ink);
        case Link link when link.getDestination().matches("tone-\\d") ->
            children(node, ink.with("md-tone").with(link.getDestination()));
        case Code code -> add(code.getLiteral(), ink.with("md-mono"));
        case HtmlInline html -> add(html.getLiteral(), ink);
        case SoftLineBreak _, HardLineBreak _ -> lines.add(new ArrayList<>());
        case StrongEmphasis _ -> children(node, ink.with("md-strong"));
        case Emphasis _ -> children(node, ink.with("md-em"));
        case Link link -> children(node, linked(ink, link));
        case Image _ -> children(node, ink.with("md-muted"));
        default -> children(node, ink);
      }
    }
  }

  /** A model can write only links to the web, so the title of any other is the window's own. */
  private static Line.Ink linked(Line.Ink ink, Link link) {
    Line.Ink look = new Line.Ink(ink.with("md-link").styles(), link.getDestination());
    boolean isCitation =
        !Markdown.isWebLink(link.getDestination())
            && Strings.CS.equalsAny(link.getTitle(), "cited", "failed");
    return isCitation ? look.with("md-" + link.getTitle()) : look;
  }

  private void addWithWikilinks(String text, Line.Ink ink) {
    int done = 0;
    for (MatchResult link : Wikilinks.LINK.matcher(text).results().toList()) {
      add(text.substring(done, link.start()), ink);
      add(
          link.group(1),
          new Line.Ink(ink.with("md-link").styles(), Links.TO_ENTRY + link.group(1)));
      done = link.end();
    }
    add(text.substring(done), ink);
  }

  private void add(String text, Line.Ink ink) {
    if (!text.isEmpty()) {
      Line.Ink look = CJK.matcher(text).find() ? ink.with("md-cjk") : ink;
      lines.getLast().add(new Line.Span(text.replaceAll("\\p{Cc}", " "), look));
    }
  }
}
