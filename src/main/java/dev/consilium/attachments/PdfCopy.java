package dev.consilium.attachments;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationLink;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationPopup;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;

/**
 * A new PDF of another's pages, with their comments, fields and web links. Nothing else comes
 * along, since the guard has not seen it: no bookmarks, metadata, embedded files or old revisions.
 *
 * @param masked whether a credential was taken out of something besides the pages' text
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record PdfCopy(byte[] bytes, boolean masked) {
  private static final List<String> ANNOTATION =
      List.of(
          "Type Subtype Rect F Contents Name AS C IC CA BS BE Border RD QuadPoints InkList L LE Vertices DA Q MK OC"
              .split(" "));

  /** The pages at the indexes in {@code blank} keep only their size. */
  static PdfCopy of(PDDocument original, Set<Integer> blank, UnaryOperator<String> mask)
      throws IOException {
    try (PDDocument copy = new PDDocument()) {
      PdfObjects objects = new PdfObjects(copy, mask);
      COSArray fields = new COSArray();
      for (PDPage page : original.getPages()) {
        boolean isBlank = blank.contains(copy.getNumberOfPages());
        PDPage fresh = new PDPage(page.getMediaBox());
        fresh.setCropBox(page.getCropBox());
        fresh.setRotation(page.getRotation());
        copy.addPage(fresh);
        if (!isBlank) {
          objects.copyContent(page, fresh);
          objects.copy(page.getCOSObject(), List.of("UserUnit", "Group"), fresh.getCOSObject());
          fresh.getCOSObject().setItem(COSName.ANNOTS, annotations(page, objects, fields));
        }
      }
      copyCatalog(
          original.getDocumentCatalog().getCOSObject(),
          copy.getDocumentCatalog().getCOSObject(),
          objects,
          fields);
      copy.getDocument().setVersion(original.getVersion());
      // It would be made from the time, and the same file must give the same hash.
      copy.setDocumentId(0L);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      copy.save(out, CompressParameters.NO_COMPRESSION);
      return new PdfCopy(out.toByteArray(), objects.masked());
    }
  }

  private static void copyCatalog(
      COSDictionary from, COSDictionary to, PdfObjects objects, COSArray fields)
      throws IOException {
    // Without these, hidden layers would show.
    objects.copy(from, List.of("OCProperties"), to);
    if (fields.size() > 0
        && from.getDictionaryObject(COSName.ACRO_FORM) instanceof COSDictionary original) {
      COSDictionary form = new COSDictionary();
      objects.copy(original, List.of("NeedAppearances", "DA"), form);
      form.setItem(COSName.FIELDS, fields);
      to.setItem(COSName.ACRO_FORM, form);
    }
  }

  private static COSArray annotations(PDPage page, PdfObjects objects, COSArray fields)
      throws IOException {
    COSArray copies = new COSArray();
    for (PDAnnotation annotation :
        page.getAnnotations(each -> !(each instanceof PDAnnotationPopup))) {
      COSDictionary from = annotation.getCOSObject();
      COSDictionary to = new COSDictionary();
      if (annotation instanceof PDAnnotationLink) {
        if (!(from.getDictionaryObject(COSName.A) instanceof COSDictionary action
            && action.containsKey(COSName.URI))) {
          continue;
        }
        to.setItem(COSName.A, only(action, objects, "S", "URI"));
      } else if (annotation instanceof PDAnnotationWidget) {
        COSDictionary field = PdfPages.fieldOf(annotation);
        objects.copy(field, List.of("FT", "Ff", "T", "DA"), to);
        // A signature or a rich text is not read as a value.
        if (!(field.getDictionaryObject(COSName.V) instanceof COSDictionary)) {
          objects.copy(field, List.of("V"), to);
        }
        fields.add(to);
      }
      objects.copy(from, ANNOTATION, to);
      if (from.getDictionaryObject(COSName.AP) instanceof COSDictionary appearances) {
        to.setItem(COSName.AP, only(appearances, objects, "N"));
      }
      copies.add(to);
    }
    return copies;
  }

  private static COSDictionary only(COSDictionary from, PdfObjects objects, String... keys)
      throws IOException {
    COSDictionary to = new COSDictionary();
    objects.copy(from, List.of(keys), to);
    return to;
  }
}
