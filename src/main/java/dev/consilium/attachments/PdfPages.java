package dev.consilium.attachments;

import static java.util.Objects.requireNonNullElse;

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
  protected void endPage(PDPage page) throws IOException {
    for (PDAnnotation annotation : page.getAnnotations()) {
      out.write(wordsOf(annotation));
    }
    String text = out.toString().replace('\f', '\n').strip();
    texts[getCurrentPageNo() - 1] = text;
    if (strokes >= FIGURE_STROKES || (strokes > 0 && text.isEmpty())) {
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
    COSDictionary own = annotation.getCOSObject();
    COSDictionary field =
        own.containsKey(COSName.T)
            ? own
            : requireNonNullElse(own.getCOSDictionary(COSName.PARENT), own);
    String value = field.getNameAsString(COSName.V, "");
    return value.isBlank() ? "" : "\n[Field " + field.getString(COSName.T, "") + ": " + value + "]";
  }
}
