package dev.consilium.attachments;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.graphics.image.PDImage;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationMarkup;
import org.apache.pdfbox.text.PDFTextStripper;

/** Collects each page's text, and notices in the same pass which pages also hold figures. */
final class PdfPages extends PDFTextStripper {
  private static final Set<String> PICTURES = Set.of("Do", "BI", "sh");
  private static final Set<String> PATH_PIECES = Set.of("l", "c", "v", "y", "re");
  private static final Set<String> PAINTS = Set.of("S", "s", "f", "F", "f*", "B", "B*", "b", "b*");

  /** Fewer strokes than this are a rule under a heading, not a drawing. */
  private static final int FIGURE_STROKES = 3;

  final List<Integer> figurePages = new ArrayList<>();

  /** The pages with a picture that {@link PdfPainter} cannot draw. */
  final Set<Integer> undrawable = new TreeSet<>();

  private final StringWriter out = new StringWriter();
  private final String[] texts;
  private int strokes;
  private int pending;

  private PdfPages(int count) {
    texts = new String[count];
    Arrays.fill(texts, "");
    setLineSeparator("\n");
  }

  static PdfPages of(PDDocument document) throws IOException {
    PdfPages pages = new PdfPages(document.getNumberOfPages());
    pages.writeText(document, pages.out);
    // The stripper skips a page that has nothing but annotations.
    int index = 0;
    for (PDPage page : document.getPages()) {
      String typed = page.getAnnotations().stream().map(PdfPages::wordsOf).collect(joining());
      pages.texts[index] = (pages.texts[index] + typed).replace('\f', '\n').strip();
      index++;
    }
    return pages;
  }

  List<String> texts() {
    return List.of(texts);
  }

  @Override
  protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
    String name = operator.getName();
    if (PICTURES.contains(name)) {
      strokes += FIGURE_STROKES;
      if (name.equals("Do") && operands.stream().anyMatch(this::isUndrawable)) {
        undrawable.add(getCurrentPageNo());
      }
    } else if (PATH_PIECES.contains(name)) {
      pending++;
    } else if (PAINTS.contains(name) || name.equals("n")) {
      strokes += name.equals("n") ? 0 : pending;
      pending = 0;
    }
    super.processOperator(operator, operands);
  }

  private boolean isUndrawable(COSBase operand) {
    try {
      return operand instanceof COSName name
          && getResources().getXObject(name) instanceof PDImage picture
          && PdfPainter.cannotDraw(picture);
    } catch (IOException _) {
      // A damaged picture does not cost the page its text.
      return false;
    }
  }

  @Override
  protected void endPage(PDPage page) {
    String text = out.toString();
    texts[getCurrentPageNo() - 1] = text;
    if (strokes >= FIGURE_STROKES || (strokes > 0 && text.isBlank())) {
      figurePages.add(getCurrentPageNo());
    }
    out.getBuffer().setLength(0);
    strokes = 0;
  }

  /** What was typed into a form or a comment is not in the page's own text. */
  private static String wordsOf(PDAnnotation annotation) {
    if (annotation instanceof PDAnnotationMarkup comment
        && StringUtils.isNotBlank(comment.getContents())) {
      return "\n[Comment: " + comment.getContents() + "]";
    }
    COSDictionary field = fieldOf(annotation);
    String value = field.getNameAsString(COSName.V, "");
    return value.isBlank() ? "" : "\n[Field " + field.getString(COSName.T, "") + ": " + value + "]";
  }

  /** A field that shows in several places keeps its name and value in their parent. */
  static COSDictionary fieldOf(PDAnnotation widget) {
    COSDictionary own = widget.getCOSObject();
    return own.containsKey(COSName.T)
        ? own
        : requireNonNullElse(own.getCOSDictionary(COSName.PARENT), own);
  }
}
