package dev.consilium.documents;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.jspecify.annotations.Nullable;

/** An .xlsx workbook, read a row at a time. No formula is evaluated. */
final class Workbook {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private record Style(int id, @Nullable String pattern, boolean struck) {}

  private static final Style PLAIN = new Style(0, null, false);

  private final Extract extract;
  private final NumberFormats formats;
  private final List<String> strings = new ArrayList<>();
  private final List<Style> styles;

  /** Libraries that cannot calculate store 0 for every formula, and ask Excel to. */
  private final boolean uncalculated;

  private long length;
  private int row;

  private Workbook(Part main, Xml workbook) {
    extract = main.extract();
    formats = new NumberFormats(workbook.at("workbookPr").is("date1904"));
    uncalculated = workbook.at("calcPr").is("fullCalcOnLoad");
    styles = styles(main.relatedXml("styles"));
    long[] shared = {0};
    main.related("sharedStrings")
        .forEach(
            part ->
                part.xml(
                    "si",
                    item -> {
                      strings.add(string(item));
                      // Hidden sheets have strings here too, so the limit is a looser one.
                      shared[0] += strings.getLast().length() + 1;
                      extract.requireRoomFor(shared[0] / 2);
                    }));
  }

  static String read(Part main, Xml workbook) {
    Workbook reader = new Workbook(main, workbook);
    return Blocks.join(
        workbook
            .at("sheets")
            .each("sheet")
            .map(
                sheet -> {
                  if (sheet.get("state").matches("hidden|veryHidden")) {
                    main.extract().leaveOut("hidden sheet", sheet.get("name"));
                    return "";
                  }
                  return reader.sheet(main.get(sheet.get("r:id")), sheet.get("name"));
                }));
  }

  private static List<Style> styles(Xml all) {
    Map<Integer, String> patterns = new HashMap<>();
    all.at("numFmts")
        .each("numFmt")
        .forEach(format -> patterns.put(format.number("numFmtId", 0), format.get("formatCode")));
    List<Xml> fonts = all.at("fonts").each("font").toList();
    return all.at("cellXfs")
        .each("xf")
        .map(
            style ->
                new Style(
                    style.number("numFmtId", 0),
                    patterns.get(style.number("numFmtId", 0)),
                    item(fonts, style.number("fontId", 0), Xml.NONE).at("strike").isOn()))
        .toList();
  }

  private static <T> T item(List<T> list, int index, T usual) {
    return index >= 0 && index < list.size() ? list.get(index) : usual;
  }

  private static String string(Xml item) {
    Line line = new Line();
    line.add(item.at("t").text());
    item.each("r")
        .forEach(
            run ->
                line.add(
                    run.at("t").text(),
                    run.at("rPr", "strike").isOn(),
                    run.at("rPr", "vertAlign").val().equals("superscript")));
    return unescaped(line.toString());
  }

  private static String unescaped(String text) {
    return text.contains("_x")
        ? ESCAPE
            .matcher(text)
            .replaceAll(
                found -> Matcher.quoteReplacement("" + (char) Integer.parseInt(found.group(1), 16)))
        : text;
  }

  private String sheet(Part part, String name) {
    Grid grid = new Grid(extract, length);
    row = -1;
    Xml sheet = part.xml("row", each -> row(each, grid));
    List<Xml> hidden = sheet.all("col").stream().filter(columns -> columns.is("hidden")).toList();
    grid.hideColumns(
        column ->
            hidden.stream()
                .anyMatch(
                    each -> each.number("min", 0) <= column + 1 && column < each.number("max", 0)));
    sheet.all("mergeCell").forEach(merge -> grid.merge(CellRangeAddress.valueOf(merge.get("ref"))));
    sheet.all("oleObject").stream()
        .map(object -> object.get("r:id"))
        .distinct()
        .forEach(_ -> extract.leaveOut("embedded object"));
    sheet.all("control").stream()
        .map(control -> control.get("r:id"))
        .distinct()
        .forEach(_ -> extract.leaveOut("form control"));
    sheet.all("hyperlink").stream()
        .filter(link -> !link.get("r:id").isEmpty())
        .forEach(_ -> extract.leaveOut("link target"));
    for (Xml comment : part.relatedXml("comments").all("comment")) {
      CellReference cell = new CellReference(comment.get("ref"));
      // A thread is also stored as a plain comment, behind a notice for older versions.
      grid.comment(
          cell.getRow(),
          cell.getCol(),
          string(comment.at("text")).replaceFirst("(?s)^\\[Threaded comment].*?Comment:", ""));
    }
    String text = grid.text(name, Blocks.join(part.related("drawing").map(Workbook::drawn)));
    length += text.length();
    return text;
  }

  private static String drawn(Part part) {
    Xml drawing = part.xml();
    // Lines join shapes of different anchors, so a drawing with any is read as one.
    if (drawing.first("cxnSp").exists()) {
      return Drawing.of(part, drawing);
    }
    return Blocks.join(
        drawing.children().stream()
            .map(
                anchor -> {
                  Xml from = anchor.first("from");
                  String text = Drawing.of(part, anchor);
                  return text.isBlank() || !from.exists()
                      ? text
                      : "At "
                          + new CellReference(
                                  NumberUtils.toInt(from.at("row").text()),
                                  NumberUtils.toInt(from.at("col").text()))
                              .formatAsString()
                          + ": "
                          + text;
                }));
  }

  private void row(Xml cells, Grid grid) {
    row = cells.number("r", row + 2) - 1;
    if (cells.is("hidden") && !cells.children().isEmpty()) {
      grid.hideRow(row);
    }
    int column = -1;
    for (Xml cell : cells.children()) {
      String letters = StringUtils.stripEnd(cell.get("r"), "0123456789");
      column = letters.isEmpty() ? column + 1 : CellReference.convertColStringToIndex(letters);
      Style style = item(styles, cell.number("s", 0), PLAIN);
      grid.put(row, column, value(cell, style), style.struck());
    }
  }

  private String value(Xml cell, Style style) {
    String stored = cell.at("v").text();
    String type = cell.get("t");
    Xml formula = cell.at("f");
    if (formula.exists()
        && (stored.isEmpty()
            ? !type.equals("str") || !cell.at("v").exists()
            : uncalculated && stored.matches("0(\\.0)?"))) {
      extract.leaveOut(
          "formula result",
          "not stored, so the formula is sent; open and save the file to calculate");
      return formula.text().isEmpty() ? "[formula]" : "=" + formula.text();
    }
    if (type.equals("inlineStr")) {
      return string(cell.at("is"));
    }
    if (stored.isBlank()) {
      return "";
    }
    return switch (type) {
      case "s" -> strings.get(Integer.parseInt(stored.strip()));
      case "b" -> Strings.CS.equalsAny(stored, "1", "true") ? "TRUE" : "FALSE";
      case "e" ->
          cell.get("vm").isEmpty() ? stored : extract.gap("in-cell picture or linked value", "");
      case "str", "d" -> unescaped(stored);
      default -> formats.shown(Double.parseDouble(stored), style.id(), style.pattern());
    };
  }
}
