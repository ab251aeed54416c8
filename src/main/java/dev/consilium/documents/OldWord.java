package dev.consilium.documents;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ddf.EscherOptRecord;
import org.apache.poi.hwpf.HWPFDocument;
import org.apache.poi.hwpf.converter.AbstractWordUtils;
import org.apache.poi.hwpf.model.StyleDescription;
import org.apache.poi.hwpf.usermodel.CharacterRun;
import org.apache.poi.hwpf.usermodel.OfficeDrawing;
import org.apache.poi.hwpf.usermodel.Paragraph;
import org.apache.poi.hwpf.usermodel.Picture;
import org.apache.poi.hwpf.usermodel.Range;
import org.apache.poi.hwpf.usermodel.TableCell;
import org.apache.poi.hwpf.usermodel.TableRow;
import org.apache.poi.poifs.filesystem.DirectoryNode;

/** A .doc document as it reads with its tracked changes accepted. */
final class OldWord {
  private final HWPFDocument document;
  private final Extract extract;
  private final AbstractWordUtils.NumberingState numbering = new AbstractWordUtils.NumberingState();

  /** For each open field, whether it is still in its instruction, which is not shown. */
  private final Deque<Boolean> fields = new ArrayDeque<>();

  private final StringBuilder instruction = new StringBuilder();
  private int notes;

  private OldWord(HWPFDocument document, Extract extract) {
    this.document = document;
    this.extract = extract;
  }

  static String read(DirectoryNode root, Extract extract) throws IOException {
    try (HWPFDocument document = new HWPFDocument(root)) {
      OldWord reader = new OldWord(document, extract);
      return Blocks.join(
          Stream.of(
              reader.story(document.getRange()),
              Blocks.section(1, "Text boxes", reader.story(document.getMainTextboxRange())),
              Blocks.section(1, "Footnotes", reader.story(document.getFootnoteRange())),
              Blocks.section(1, "Endnotes", reader.story(document.getEndnoteRange())),
              Blocks.section(1, "Comments", reader.story(document.getCommentsRange())),
              Blocks.section(
                  1,
                  "Page headers and footers",
                  Blocks.join(reader.story(document.getHeaderStoryRange()).lines().distinct()))));
    }
  }

  private String story(Range range) {
    notes = 0;
    fields.clear();
    return range.getEndOffset() > range.getStartOffset() ? blocks(range, 0) : "";
  }

  private String blocks(Range range, int depth) {
    List<String> blocks = new ArrayList<>();
    int next = 0;
    while (next < range.numParagraphs()) {
      Paragraph paragraph = range.getParagraph(next);
      if (paragraph.isInTable() && paragraph.getTableLevel() > depth) {
        var table = range.getTable(paragraph);
        blocks.add(
            table(
                IntStream.range(0, table.numRows()).mapToObj(table::getRow).toList(),
                paragraph.getTableLevel()));
        next += Math.max(1, table.numParagraphs());
      } else {
        blocks.add(paragraph(paragraph));
        next++;
      }
    }
    return Blocks.join(blocks.stream());
  }

  /** Only its width says how many columns a cell spans. */
  private String table(List<TableRow> rows, int depth) {
    List<List<TableCell>> cells =
        rows.stream()
            .map(row -> IntStream.range(0, row.numCells()).mapToObj(row::getCell).toList())
            .toList();
    NavigableSet<Integer> edges = new TreeSet<>();
    cells.forEach(row -> row.forEach(cell -> edges.add(cell.getLeftEdge())));
    int widest = cells.stream().mapToInt(List::size).max().orElse(0);
    return Table.of(
        cells.stream()
            .map(
                row ->
                    row.stream()
                        .flatMap(
                            cell -> {
                              int spanned =
                                  row.size() == widest
                                      ? 0
                                      : edges
                                          .subSet(
                                              cell.getLeftEdge(),
                                              false,
                                              cell.getLeftEdge() + Math.max(1, cell.getWidth()),
                                              false)
                                          .size();
                              return Stream.concat(
                                  Stream.of(
                                      cell.isVerticallyMerged() && !cell.isFirstVerticallyMerged()
                                          ? Table.UP
                                          : blocks(cell, depth)),
                                  Collections.nCopies(spanned, Table.LEFT).stream());
                            })
                        .toList())
            .toList(),
        extract);
  }

  private String paragraph(Paragraph paragraph) {
    Line line = new Line();
    for (int i = 0; i < paragraph.numCharacterRuns(); i++) {
      run(paragraph.getCharacterRun(i), line);
    }
    String text = line.toString();
    if (text.isBlank()) {
      return "";
    }
    String marker =
        paragraph.isInList()
            ? AbstractWordUtils.getBulletText(
                    numbering, paragraph.getList(), (char) paragraph.getIlvl())
                .strip()
            : "";
    marker = marker.length() == 1 && !Character.isDigit(marker.charAt(0)) ? "-" : marker;
    StyleDescription style =
        document.getStyleSheet().getStyleDescription(paragraph.getStyleIndex());
    int level = style == null ? 0 : WordStyles.headingLevel(Objects.toString(style.getName(), ""));
    return level > 0
        ? Blocks.heading(level, marker + " " + text)
        : marker.isEmpty() ? text : Blocks.item(paragraph.getIlvl(), marker, text);
  }

  private void run(CharacterRun run, Line line) {
    boolean shown = !run.isMarkedDeleted() && !run.isVanished();
    StringBuilder text = new StringBuilder();
    String stored = run.text();
    for (int i = 0; i < stored.length(); i++) {
      switch (stored.charAt(i)) {
        case '\023' -> fields.push(true);
        case '\024' -> {
          if (fields.poll() != null) {
            fields.push(false);
          }
        }
        case '\025' -> fields.poll();
        default -> {
          if (fields.contains(true)) {
            instruction.append(stored.charAt(i));
          } else if (shown || stored.charAt(i) >= ' ') {
            text.append(character(run, stored.charAt(i), i));
          }
        }
      }
    }
    if (shown) {
      line.add(
          text.toString(),
          run.isStrikeThrough() || run.isDoubleStrikeThrough(),
          run.getSubSuperScriptIndex() == 1);
    } else if (!text.isEmpty()) {
      extract.leaveOut(run.isMarkedDeleted() ? "tracked deletion" : "hidden passage");
    }
    if (fields.isEmpty() && shown) {
      line.endField(instruction);
    } else if (fields.isEmpty()) {
      instruction.setLength(0);
    }
  }

  private String character(CharacterRun run, char character, int offset) {
    return switch (character) {
      case '\1' -> run.isOle2() ? extract.gap("embedded object", "") : picture(run);
      case '\2' -> "[note " + ++notes + "]";
      case '\b' -> floating(run.getStartOffset() + offset);
      case '\013' -> "\n";
      case '\036' -> "-";
      case '\t' -> "\t";
      default -> character < ' ' ? "" : run.isSymbol() ? extract.gap("symbol", "") : "" + character;
    };
  }

  private String picture(CharacterRun run) {
    Picture picture = document.getPicturesTable().extractPicture(run, false);
    return picture == null
        ? ""
        : extract.picture(
            picture.getContent(),
            Extract.crop(
                picture.getCropTop(),
                picture.getCropLeft(),
                picture.getCropBottom(),
                picture.getCropRight()),
            "");
  }

  private String floating(int place) {
    OfficeDrawing drawing = document.getOfficeDrawingsMain().getOfficeDrawingAt(place);
    byte[] picture = drawing == null ? null : drawing.getPictureData();
    if (drawing == null || picture == null) {
      return extract.gap("shape", "");
    }
    return extract.picture(
        picture,
        OldSlides.crop(drawing.getOfficeArtSpContainer().getChildById(EscherOptRecord.RECORD_ID)),
        "");
  }
}
