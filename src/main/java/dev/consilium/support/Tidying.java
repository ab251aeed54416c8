package dev.consilium.support;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.node.Code;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.parser.PostProcessor;

/** The last step of parsing: {@code <br>} becomes a line break, and invisible characters go. */
final class Tidying implements PostProcessor {
  /** A zero-width space, which lets any Markdown reader see bold where it otherwise would not. */
  static final String PADDING = "\u200B";

  private static final Pattern BREAK = Pattern.compile("(?i)<br ?/?>|</br>");

  static boolean isBreak(String html) {
    return BREAK.matcher(html).matches();
  }

  @Override
  public Node process(Node document) {
    for (Node node : Source.nodes(document)) {
      switch (node) {
        case HtmlInline html when isBreak(html.getLiteral()) -> {
          if (!(html.getNext() instanceof SoftLineBreak)) {
            html.insertAfter(new HardLineBreak());
          }
          html.unlink();
        }
        case Text text -> {
          String literal = Controls.removed(text.getLiteral());
          text.setLiteral(
              text.getParent() instanceof StrongEmphasis
                  ? StringUtils.strip(literal, PADDING)
                  : literal);
        }
        case Code code -> code.setLiteral(Controls.removed(code.getLiteral()));
        default -> {}
      }
    }
    return document;
  }
}
