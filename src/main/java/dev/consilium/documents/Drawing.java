package dev.consilium.documents;

import java.awt.Insets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;

/** The shapes, pictures and charts of a slide, a sheet or a place in a Word document. */
final class Drawing {

  private final Part part;
  private final Extract extract;
  private final Function<Xml, String> wordText;
  private final Map<String, String> labels = new HashMap<>();
  private final String description;

  private Drawing(Part part, Xml root, Function<Xml, String> wordText) {
    this.part = part;
    this.wordText = wordText;
    extract = part.extract();
    description = root.first("docPr").get("descr");
    Stream.of("sp", "wsp", "pic")
        .flatMap(kind -> root.all(kind).stream())
        .filter(shape -> !isHidden(shape))
        .forEach(
            shape -> {
              Xml about = shape.first("cNvPr");
              labels.put(
                  about.get("id"),
                  StringUtils.firstNonBlank(
                      shape.words(), about.get("descr"), about.get("name"), "a shape"));
            });
  }

  static String of(Part part, Xml root) {
    return of(part, root, Xml::words);
  }

  /** {@code wordText} reads the content of a text box in Word. */
  static String of(Part part, Xml root, Function<Xml, String> wordText) {
    return new Drawing(part, root, wordText).text(root);
  }

  private static boolean isHidden(Xml shape) {
    return shape.children().stream()
        .anyMatch(child -> child.is("hidden") || child.at("cNvPr").is("hidden"));
  }

  private String text(Xml node) {
    if (isHidden(node)
        && Strings.CS.equalsAny(
            node.name(),
            "sp",
            "wsp",
            "pic",
            "grpSp",
            "cxnSp",
            "graphicFrame",
            "anchor",
            "inline")) {
      extract.leaveOut("hidden shape");
      return "";
    }
    return switch (node.name()) {
      case "sp", "wsp", "cxnSp" -> shape(node);
      case "pic" ->
          node.first("videoFile").exists() || node.first("audioFile").exists()
              ? extract.gap("recording", "")
              : picture(
                  node.first("blipFill"),
                  StringUtils.defaultIfEmpty(description, node.first("cNvPr").get("descr")));
      case "blipFill" -> picture(node, "");
      case "imagedata" ->
          part.picture(node.get("r:id"), crop(side -> oldFraction(node.get("crop" + side))), "");
      case "txBody" -> ShapeText.of(part, node, false);
      case "txbxContent" -> "\n" + wordText.apply(node) + "\n";
      case "symEx" -> Character.toString(Integer.parseInt(node.get("char"), 16));
      case "textpath" -> node.get("string");
      case "tbl" -> table(node);
      case "chart" ->
          extract.gap(
              "chart",
              part.find(node.get("r:id"))
                  .map(chart -> chart.xml().at("chart", "title").words())
                  .orElse(""));
      case "relIds" -> smartArt(node);
      case "oleObj", "OLEObject", "control" -> extract.gap("embedded object", "");
      case "contentPart" -> extract.gap("ink drawing", "");
      case "graphicData" ->
          node.get("uri")
                  .matches(
                      ".*/(picture|table|chart|chartex|diagram|ole|lockedCanvas|wordprocessing\\w+)")
              ? inside(node)
              : extract.gap("drawing", description);
      default -> inside(node);
    };
  }

  private String inside(Xml node) {
    return Blocks.join(node.content().stream().map(this::text));
  }

  private String shape(Xml shape) {
    String from = labels.get(shape.first("stCxn").get("id"));
    String to = labels.get(shape.first("endCxn").get("id"));
    if (from != null
        && to != null
        && shape.first("stCxn").exists()
        && shape.first("endCxn").exists()) {
      boolean forward = hasArrow(shape.first("tailEnd"));
      boolean back = hasArrow(shape.first("headEnd"));
      return "[line: " + from + (forward ? back ? " ↔ " : " → " : back ? " ← " : " — ") + to + "]";
    }
    Xml placeholder = shape.at("nvSpPr", "nvPr", "ph");
    // A slide's own text has bullets unless it says otherwise.
    boolean bulleted =
        placeholder.exists() && Strings.CS.equalsAny(placeholder.get("type"), "", "body", "obj");
    String text = bulleted ? ShapeText.of(part, shape.at("txBody"), true) : inside(shape);
    if (text.isBlank() && !placeholder.exists()) {
      extract.leaveOut("unlabelled shape");
    }
    return text;
  }

  private static boolean hasArrow(Xml end) {
    return !Strings.CS.equalsAny(end.get("type"), "", "none");
  }

  /** What was cropped away is still in the file, and is not sent. */
  private String picture(Xml fill, String about) {
    return part.picture(
        fill.at("blip").get("r:embed"),
        crop(side -> fraction(fill.at("srcRect").get(side.substring(0, 1)))),
        about);
  }

  private static Insets crop(Function<String, Double> side) {
    return Extract.crop(
        side.apply("top"), side.apply("left"), side.apply("bottom"), side.apply("right"));
  }

  private static double fraction(String value) {
    return value.endsWith("%")
        ? NumberUtils.toDouble(StringUtils.chop(value)) / 100
        : NumberUtils.toDouble(value) / Extract.WHOLE;
  }

  private static double oldFraction(String value) {
    return value.endsWith("f")
        ? NumberUtils.toDouble(StringUtils.chop(value)) / 65_536
        : NumberUtils.toDouble(value);
  }

  private String table(Xml table) {
    return Table.of(
        table
            .each("tr")
            .map(
                row ->
                    row.each("tc")
                        .map(
                            cell ->
                                cell.is("hMerge")
                                    ? Table.LEFT
                                    : cell.is("vMerge") ? Table.UP : text(cell.at("txBody")))
                        .toList())
            .toList(),
        extract);
  }

  private String smartArt(Xml link) {
    extract.leaveOut("SmartArt layout");
    List<Xml> points =
        part.find(link.get("r:dm")).map(data -> data.xml().all("pt")).orElse(List.of());
    return Blocks.join(
        Stream.concat(
            Stream.of("[SmartArt, words only]"),
            points.stream().map(point -> Blocks.item(0, "-", point.words()))));
  }
}
