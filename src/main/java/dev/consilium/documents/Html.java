package dev.consilium.documents;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Base64;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** What a reader sees of a web page. Nothing that it links to is fetched. */
final class Html {
  private static final Pattern SPACES = Pattern.compile("[\\s\u00a0]+");
  private static final Pattern HIDDEN = Pattern.compile("(?i)display:\\s*none");
  private static final Pattern STRUCK = Pattern.compile("(?i)line-through");
  private static final Set<String> DELETIONS = Set.of("s", "del", "strike");

  /** In the order of {@link Counters#FORMATS}. */
  private static final List<String> LIST_TYPES = List.of("1", "I", "i", "A", "a");

  private static final int LARGEST_ICON = 32;

  private final Extract extract;
  private final Function<String, Optional<byte[]>> files;
  private final List<String> blocks = new ArrayList<>();
  private Line line = new Line();
  private boolean spaced = true;

  private Html(Extract extract, Function<String, Optional<byte[]>> files) {
    this.extract = extract;
    this.files = files;
  }

  /** {@code files} gives the picture at an address, if it came with the page. */
  static String text(Element root, Extract extract, Function<String, Optional<byte[]>> files) {
    Html reader = new Html(extract, files);
    reader.children(root, withAncestors(root).anyMatch(Html::isStruck));
    reader.block("");
    return Blocks.join(reader.blocks.stream());
  }

  private String inside(Element element) {
    return text(element, extract, files);
  }

  private void block(String text) {
    blocks.add(line.toString());
    blocks.add(text);
    line = new Line();
    spaced = true;
  }

  private void children(Element parent, boolean struck) {
    for (Node node : parent.childNodes()) {
      if (node instanceof TextNode text) {
        words(text.getWholeText(), struck, parent.nameIs("sup"));
      } else if (node instanceof Element element) {
        element(element, struck || isStruck(element));
      }
    }
  }

  private void words(String text, boolean struck, boolean raised) {
    String plain = SPACES.matcher(text).replaceAll(" ");
    plain = spaced ? plain.stripLeading() : plain;
    line.add(plain, struck, raised);
    spaced = plain.isEmpty() ? spaced : plain.endsWith(" ");
  }

  private static Stream<Element> withAncestors(Element element) {
    return Stream.iterate(element, Objects::nonNull, Element::parent);
  }

  private static boolean isStruck(Element element) {
    return DELETIONS.contains(element.normalName()) || STRUCK.matcher(element.attr("style")).find();
  }

  /** Whether it is hidden, in which case it is counted among what is left out. */
  private boolean skips(Element element) {
    boolean hidden = element.hasAttr("hidden") || HIDDEN.matcher(element.attr("style")).find();
    if (hidden && element.hasText()) {
      extract.leaveOut("hidden passage");
    }
    return hidden;
  }

  private void element(Element element, boolean struck) {
    if (skips(element)) {
      return;
    }
    String name = element.normalName();
    switch (name) {
      case "head", "script", "style", "template", "noscript", "xml" -> {}
      case "h1", "h2", "h3", "h4", "h5", "h6" ->
          block(Blocks.heading(name.charAt(1) - '0', inside(element)));
      case "pre" -> block(Blocks.code("", element.wholeText().replace("\r", "")));
      case "ul", "ol" -> block(list(element));
      case "table" -> block(table(element));
      case "br" -> block("");
      case "img" -> words(picture(element), false, false);
      case "svg", "canvas" -> words(extract.gap("drawing", element.text()), false, false);
      case "object", "embed", "iframe", "video", "audio" ->
          words(extract.gap("embedded object", ""), false, false);
      case "input" ->
          words(
              element.attr("type").matches("checkbox|radio")
                  ? element.hasAttr("checked") ? "☑ " : "☐ "
                  : "",
              false,
              false);
      case "a" -> {
        children(element, struck);
        line.link(element.attr("href"));
      }
      default -> {
        boolean apart = element.isBlock() && !DELETIONS.contains(name) && !name.equals("ins");
        if (apart) {
          block("");
        }
        children(element, struck);
        if (apart) {
          block("");
        }
      }
    }
  }

  private String list(Element list) {
    List<String> items = new ArrayList<>();
    int number = NumberUtils.toInt(list.attr("start"), 1);
    for (Element item : list.children()) {
      if (skips(item)) {
        continue;
      }
      // Editors often put an inner list beside its item, and not inside it.
      if (item.is("ul, ol")) {
        items.add(list(item).indent(2).stripTrailing());
        continue;
      }
      number = NumberUtils.toInt(item.attr("value"), number);
      String marker =
          list.nameIs("ol")
              ? Counters.written(number++, LIST_TYPES.indexOf(list.attr("type"))) + "."
              : list.hasClass("inline-task-list") ? item.hasClass("checked") ? "- ☑" : "- ☐" : "-";
      String text = inside(item);
      // The guard knows a table by the start of its lines.
      items.add(
          Blocks.item(
              0,
              marker,
              text.contains("\n|") || text.contains("```") ? text : text.replace("\n", "\n  ")));
    }
    return Blocks.join(items.stream());
  }

  private String table(Element table) {
    List<List<String>> rows = new ArrayList<>();
    Map<Integer, Integer> spannedUntil = new HashMap<>();
    for (Element row : rows(table)) {
      if (skips(row)) {
        spannedUntil.replaceAll((_, until) -> until - 1);
        continue;
      }
      List<String> cells = new ArrayList<>();
      Runnable fill =
          () -> {
            while (spannedUntil.getOrDefault(cells.size(), 0) > rows.size()) {
              cells.add(Table.UP);
            }
          };
      for (Element cell : row.children()) {
        fill.run();
        int columns = Math.clamp(NumberUtils.toInt(cell.attr("colspan"), 1), 1, Table.MOST_SPANNED);
        for (int i = 0; i < columns; i++) {
          spannedUntil.put(cells.size(), rows.size() + NumberUtils.toInt(cell.attr("rowspan"), 1));
          cells.add(i > 0 ? Table.LEFT : skips(cell) ? "" : inside(cell));
        }
      }
      fill.run();
      rows.add(cells);
      extract.requireRoomFor((long) rows.size() * cells.size());
    }
    return Blocks.join(Stream.of(table.select("> caption").text(), Table.of(rows, extract)));
  }

  private List<Element> rows(Element table) {
    List<Element> rows = new ArrayList<>();
    for (Element child : table.children()) {
      if (child.nameIs("tr")) {
        rows.add(child);
      } else if (!skips(child)) {
        rows.addAll(child.select("> tr"));
      }
    }
    return rows;
  }

  private String picture(Element image) {
    String description = image.attr("alt");
    if (image.hasClass("emoticon")
        || image.hasClass("icon")
        || NumberUtils.toInt(image.attr("width"), Integer.MAX_VALUE) <= LARGEST_ICON) {
      return description;
    }
    String address = image.attr("src");
    Optional<byte[]> content =
        address.startsWith("data:") ? embedded(address) : files.apply(address);
    return content
        .map(bytes -> extract.picture(bytes, Extract.UNCROPPED, description))
        .orElseGet(() -> extract.gap("linked picture", description));
  }

  private static Optional<byte[]> embedded(String address) {
    return Optional.of(Base64.decodeBase64(StringUtils.substringAfter(address, ";base64,")));
  }
}
