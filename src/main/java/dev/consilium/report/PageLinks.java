package dev.consilium.report;

import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.Heading;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.renderer.html.HtmlRenderer;

/**
 * Renders one run's blocks with links: from the contents to each section, and from a finding's id,
 * a citation or another turn's id to its place.
 */
final class PageLinks {
  private static final Pattern MENTION =
      Pattern.compile("\\[[^\\[\\]]{1,260} ✓\\d*]|\\bF\\d{1,6}\\b|\\brun-\\p{XDigit}{8}\\b");
  private static final Pattern IDS = Pattern.compile("F\\d+(?:, F\\d+)*");

  record Section(String anchor, String name) {}

  private final String id;
  private final Map<String, String> targets = new HashMap<>();
  private final IdentityHashMap<Node, String> anchors = new IdentityHashMap<>();
  private final List<Section> sections = new ArrayList<>();
  private final HtmlRenderer renderer =
      HtmlReport.renderer()
          .attributeProviderFactory(
              _ ->
                  (node, _, attributes) ->
                      Optional.ofNullable(anchors.get(node))
                          .ifPresent(anchor -> attributes.put("id", anchor)))
          .build();

  /** {@code others} are the ids of the page's other runs. */
  PageLinks(String id, List<String> others) {
    this.id = id;
    others.forEach(other -> targets.put(other, other));
  }

  /** Returns the anchor to which {@code mention} will link. */
  String target(String mention) {
    return targets.computeIfAbsent(mention, _ -> id + "-" + targets.size());
  }

  /** Returns the section's anchor. */
  String section(String name) {
    sections.add(new Section(id + "-s" + sections.size(), name));
    return sections.getLast().anchor();
  }

  List<Section> sections() {
    return sections;
  }

  /**
   * Notes the block's sections, and its rows of findings. Every block is read before any is
   * rendered.
   */
  Node read(String markdown) {
    Node document = Markdown.parse(markdown);
    for (Node node : Markdown.nodes(document)) {
      if (node instanceof Heading heading
          && heading.getLevel() == 2
          && heading.getParent().equals(document)) {
        anchors.put(node, section(Markdown.plain(node)));
      } else if (node instanceof TableRow
          && node.getFirstChild().getFirstChild() instanceof Text ids
          && IDS.matcher(ids.getLiteral()).matches()) {
        String anchor = id + "-row" + anchors.size();
        anchors.put(node, anchor);
        Stream.of(ids.getLiteral().split(", ", -1))
            .forEach(finding -> targets.put(finding, anchor));
      }
    }
    return document;
  }

  String render(Node document) {
    for (Node node : Markdown.nodes(document)) {
      if (node instanceof Text text
          && Stream.iterate(node, Objects::nonNull, Node::getParent)
              .noneMatch(Link.class::isInstance)
          && !anchors.containsKey(node.getParent().getParent())) {
        link(text);
      }
    }
    return renderer.render(document);
  }

  private void link(Text text) {
    String words = text.getLiteral();
    int done = 0;
    for (MatchResult mention :
        MENTION
            .matcher(words)
            .results()
            .filter(found -> targets.containsKey(found.group()))
            .toList()) {
      Link link = new Link("#" + targets.get(mention.group()), null);
      link.appendChild(new Text(mention.group()));
      text.insertBefore(new Text(words.substring(done, mention.start())));
      text.insertBefore(link);
      done = mention.end();
    }
    text.setLiteral(words.substring(done));
  }

  /** Plain text as HTML, with the same links. */
  String inline(String text) {
    return StringUtils.substringBetween(
        render(Markdown.parse("." + Markdown.inline(text))), "<p>.", "</p>");
  }
}
