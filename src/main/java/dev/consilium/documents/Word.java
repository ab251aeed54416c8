package dev.consilium.documents;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.util.StringUtil;

/** A .docx document as it reads with its tracked changes accepted. */
final class Word {

  /** The signs of Wingdings that people use for words. */
  private static final Map<String, String> WINGDINGS =
      Map.of(
          "FC", "✓", "FB", "✗", "FE", "☑", "FD", "☒", "A8", "☐", "6F", "☐", "E0", "→", "E8", "→",
          "DF", "←", "4A", "☺");

  private final Part part;
  private final Extract extract;
  private final WordStyles styles;
  private final Numbering numbering;

  /** The ids of the footnotes, endnotes and comments that the text refers to, in its order. */
  private final Map<String, Map<String, Integer>> referred = new HashMap<>();

  private final StringBuilder field = new StringBuilder();

  private Word(Part part, WordStyles styles, Numbering numbering) {
    this.part = part;
    this.styles = styles;
    this.numbering = numbering;
    extract = part.extract();
  }

  static String read(Part main, Xml document) {
    Word body =
        new Word(
            main,
            new WordStyles(main.relatedXml("styles")),
            new Numbering(main.relatedXml("numbering")));
    return Blocks.join(
        Stream.of(
            body.blocks(document.at("body")),
            body.notes("footnote"),
            body.notes("endnote"),
            body.notes("comment"),
            Blocks.section(
                1,
                "Page headers and footers",
                Blocks.join(
                    Stream.concat(main.related("header"), main.related("footer"))
                        .map(margin -> body.in(margin).blocks(margin.xml()))
                        .distinct()))));
  }

  private Word in(Part other) {
    return new Word(other, styles, numbering);
  }

  private String notes(String kind) {
    Map<String, Integer> numbers = referred.getOrDefault(kind, Map.of());
    NavigableMap<Integer, String> notes = new TreeMap<>();
    part.related(kind + "s")
        .forEach(
            list ->
                list.xml()
                    .each(kind)
                    .forEach(
                        note -> {
                          Integer number = numbers.get(note.get("id"));
                          if (number != null) {
                            notes.put(
                                number,
                                "[" + kind + " " + number + "] " + in(list).blocks(note).strip());
                          }
                        }));
    return Blocks.section(
        1, StringUtils.capitalize(kind) + "s", Blocks.join(notes.values().stream()));
  }

  private String blocks(Xml parent) {
    return Blocks.join(
        parent.content().stream()
            .map(
                node ->
                    switch (node.name()) {
                      case "p" -> paragraph(node);
                      case "tbl" -> table(node);
                      case "del", "moveFrom" -> deleted();
                      case "altChunk" -> extract.gap("embedded document", "");
                      case "sdtPr", "tcPr", "sectPr" -> "";
                      default -> blocks(node);
                    }));
  }

  private String deleted() {
    extract.leaveOut("tracked deletion");
    return "";
  }

  private String table(Xml table) {
    List<List<String>> rows = new ArrayList<>();
    for (Xml row : table.all("tr")) {
      if (row.at("trPr", "del").exists()) {
        deleted();
        continue;
      }
      List<String> cells =
          new ArrayList<>(Collections.nCopies(span(row.at("trPr", "gridBefore"), 0), ""));
      for (Xml cell : row.all("tc")) {
        Xml format = cell.at("tcPr");
        cells.add(
            continues(format.at("vMerge"))
                ? Table.UP
                : continues(format.at("hMerge")) ? Table.LEFT : blocks(cell));
        cells.addAll(Collections.nCopies(span(format.at("gridSpan"), 1) - 1, Table.LEFT));
      }
      rows.add(cells);
    }
    return Table.of(rows, extract);
  }

  private static int span(Xml given, int least) {
    return Math.clamp(given.number("val", least), least, Table.MOST_SPANNED);
  }

  private static boolean continues(Xml merge) {
    return merge.exists() && !merge.val().equals("restart");
  }

  private String paragraph(Xml paragraph) {
    String style = paragraph.at("pPr", "pStyle").val();
    Line line = new Line();
    inline(paragraph, style, line);
    String text = line.toString();
    Xml mark = paragraph.at("pPr", "rPr");
    if (text.isBlank()
        && (mark.at("del").exists() || mark.at("moveFrom").exists() || mark.at("vanish").isOn())) {
      return "";
    }
    int depth = styles.property(paragraph, List.of(style), "pPr", "numPr", "ilvl").number("val", 0);
    Xml list = styles.property(paragraph, List.of(style), "pPr", "numPr", "numId");
    String marker = list.isOn() ? numbering.next(list.val(), depth) : "";
    int level = styles.headingLevel(paragraph, style);
    if (level > 0) {
      return Blocks.heading(level, marker + " " + text);
    }
    // A numbered row of a table often has no text but its number.
    return marker.isEmpty()
        ? text
        : text.isBlank() && !marker.equals("-") ? marker : Blocks.item(depth, marker, text);
  }

  private void inline(Xml parent, String style, Line line) {
    for (Xml node : parent.content()) {
      switch (node.name()) {
        case "r" -> run(node, style, line);
        case "del", "moveFrom" -> deleted();
        case "oMath" -> line.add(Equation.of(node));
        case "hyperlink" -> {
          inline(node, style, line);
          line.link(part.address(node.get("r:id")));
        }
        case "pPr", "sdtPr" -> {}
        default -> inline(node, style, line);
      }
    }
  }

  private void run(Xml run, String style, Line line) {
    List<String> ids = List.of(run.at("rPr", "rStyle").val(), style);
    if (styles.property(run, ids, "rPr", "vanish").isOn()) {
      if (run.at("t").exists() || run.at("drawing").exists()) {
        extract.leaveOut("hidden passage");
      }
      return;
    }
    boolean struck =
        styles.property(run, ids, "rPr", "strike").isOn()
            || styles.property(run, ids, "rPr", "dstrike").isOn();
    boolean raised = styles.property(run, ids, "rPr", "vertAlign").val().equals("superscript");
    for (Xml node : run.children()) {
      switch (node.name()) {
        case "t" -> line.add(node.text(), struck, raised);
        case "tab", "ptab" -> line.add("\t");
        case "br", "cr" -> line.add("\n");
        case "noBreakHyphen" -> line.add("-", struck, raised);
        case "sym" -> line.add(symbol(node), struck, raised);
        case "ruby" -> inline(node.at("rubyBase"), style, line);
        case "instrText" -> field.append(node.text());
        case "fldChar" -> field(node, line);
        case "footnoteReference", "endnoteReference", "commentReference" ->
            line.add(reference(node));
        case "drawing", "pict", "object", "AlternateContent", "contentPart" ->
            line.add(Drawing.of(part, node, this::blocks));
        default -> {}
      }
    }
  }

  private String reference(Xml node) {
    String kind = node.name().replace("Reference", "");
    Map<String, Integer> numbers = referred.computeIfAbsent(kind, _ -> new HashMap<>());
    numbers.putIfAbsent(node.get("id"), numbers.size() + 1);
    return "[" + kind + " " + numbers.get(node.get("id")) + "]";
  }

  /** A field's result follows as ordinary text, but a form keeps its answer here. */
  private void field(Xml edge, Line line) {
    Xml box = edge.at("ffData", "checkBox");
    if (box.exists()) {
      line.add(box.at(box.at("checked").exists() ? "checked" : "default").isOn() ? "☑" : "☐");
    }
    Xml choices = edge.at("ffData", "ddList");
    choices
        .each("listEntry")
        .skip(Math.max(0, choices.at("result").number("val", 0)))
        .findFirst()
        .ifPresent(chosen -> line.add(chosen.val()));
    if (edge.get("fldCharType").equals("end")) {
      line.endField(field);
    }
  }

  private String symbol(Xml symbol) {
    String code = StringUtils.right(symbol.get("char"), 2).toUpperCase(Locale.ROOT);
    if (symbol.get("font").equals("Symbol") && code.matches("\\p{XDigit}{2}")) {
      return StringUtil.mapMsCodepointString(Character.toString(Integer.parseInt("F0" + code, 16)));
    }
    String known = symbol.get("font").equals("Wingdings") ? WINGDINGS.get(code) : null;
    return known == null ? extract.gap("symbol", "") : known;
  }
}
