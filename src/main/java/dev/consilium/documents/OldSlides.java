package dev.consilium.documents;

import java.awt.Insets;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ddf.AbstractEscherOptRecord;
import org.apache.poi.ddf.EscherPropertyTypes;
import org.apache.poi.ddf.EscherSimpleProperty;
import org.apache.poi.hslf.usermodel.HSLFGroupShape;
import org.apache.poi.hslf.usermodel.HSLFObjectShape;
import org.apache.poi.hslf.usermodel.HSLFPictureShape;
import org.apache.poi.hslf.usermodel.HSLFShape;
import org.apache.poi.hslf.usermodel.HSLFSlide;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.hslf.usermodel.HSLFTable;
import org.apache.poi.hslf.usermodel.HSLFTableCell;
import org.apache.poi.hslf.usermodel.HSLFTextParagraph;
import org.apache.poi.hslf.usermodel.HSLFTextShape;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.sl.usermodel.Placeholder;

/** A .ppt presentation. */
final class OldSlides {
  /** What is stored in place of a slide's number or the date. */
  private static final String FIELD = "*";

  private OldSlides() {}

  static String read(DirectoryNode root, Extract extract) throws IOException {
    try (HSLFSlideShow show = new HSLFSlideShow(root)) {
      return Blocks.join(show.getSlides().stream().map(slide -> slide(slide, extract)));
    }
  }

  private static String slide(HSLFSlide slide, Extract extract) {
    if (slide.isHidden()) {
      extract.leaveOut("hidden slide", "" + slide.getSlideNumber());
      return "";
    }
    String title = Objects.toString(slide.getTitle(), "");
    Stream<HSLFShape> notes =
        slide.getNotes() == null ? Stream.empty() : slide.getNotes().getShapes().stream();
    return Blocks.join(
        Stream.of(
            Blocks.slide(slide.getSlideNumber(), title),
            Blocks.join(
                slide.getShapes().stream()
                    .filter(
                        shape ->
                            !(shape instanceof HSLFTextShape text
                                && !title.isEmpty()
                                && text.getText().equals(title)))
                    .map(shape -> shape(shape, extract))),
            Blocks.labelled(
                "Speaker notes",
                Blocks.join(
                    notes.map(shape -> shape instanceof HSLFTextShape text ? text(text) : ""))),
            Blocks.labelled(
                "Comments",
                Blocks.join(
                    slide.getComments().stream()
                        .map(
                            comment ->
                                Blocks.item(0, "-", Objects.toString(comment.getText(), "")))))));
  }

  private static String shape(HSLFShape shape, Extract extract) {
    return switch (shape) {
      case HSLFTable table ->
          Table.of(
              IntStream.range(0, table.getNumberOfRows())
                  .mapToObj(
                      row ->
                          IntStream.range(0, table.getNumberOfColumns())
                              .mapToObj(column -> cell(table, row, column))
                              .toList())
                  .toList(),
              extract);
      case HSLFGroupShape group ->
          Blocks.join(group.getShapes().stream().map(each -> shape(each, extract)));
      case HSLFObjectShape _ -> extract.gap("embedded object", "");
      case HSLFPictureShape picture ->
          picture.getPictureData() == null
              ? extract.gap("linked picture", "")
              : extract.picture(
                  picture.getPictureData().getData(), crop(picture.getEscherOptRecord()), "");
      case HSLFTextShape text when text.isPlaceholder() || !text.getText().isBlank() -> text(text);
      default -> {
        extract.leaveOut("unlabelled shape");
        yield "";
      }
    };
  }

  private static String cell(HSLFTable table, int row, int column) {
    HSLFTableCell cell = table.getCell(row, column);
    return cell == null ? "" : text(cell);
  }

  private static String text(HSLFTextShape shape) {
    return shape.getPlaceholder() == Placeholder.SLIDE_NUMBER || shape.getText().equals(FIELD)
        ? ""
        : Blocks.join(shape.getTextParagraphs().stream().map(OldSlides::paragraph));
  }

  private static String paragraph(HSLFTextParagraph paragraph) {
    Line line = new Line();
    paragraph
        .getTextRuns()
        .forEach(
            run ->
                line.add(
                    run.getRawText().replace("\r", "").replace('\013', '\n'),
                    run.isStrikethrough(),
                    run.isSuperscript()));
    return Blocks.item(
        paragraph.getIndentLevel(), paragraph.isBullet() ? "-" : "", line.toString());
  }

  /** The old formats share this record of a picture's properties. */
  static Insets crop(AbstractEscherOptRecord properties) {
    return Extract.crop(
        side(properties, EscherPropertyTypes.BLIP__CROPFROMTOP),
        side(properties, EscherPropertyTypes.BLIP__CROPFROMLEFT),
        side(properties, EscherPropertyTypes.BLIP__CROPFROMBOTTOM),
        side(properties, EscherPropertyTypes.BLIP__CROPFROMRIGHT));
  }

  private static double side(AbstractEscherOptRecord properties, EscherPropertyTypes side) {
    return properties.lookup(side) instanceof EscherSimpleProperty share
        ? share.getPropertyValue() / 65_536.0
        : 0;
  }
}
