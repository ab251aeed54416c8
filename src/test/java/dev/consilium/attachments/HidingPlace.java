package dev.consilium.attachments;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.consilium.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentNameDictionary;
import org.apache.pdfbox.pdmodel.PDEmbeddedFilesNameTreeNode;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDMetadata;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.common.filespecification.PDComplexFileSpecification;
import org.apache.pdfbox.pdmodel.common.filespecification.PDEmbeddedFile;
import org.apache.pdfbox.pdmodel.graphics.form.PDFormXObject;
import org.apache.pdfbox.pdmodel.interactive.action.PDActionURI;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationLink;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationRubberStamp;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationText;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAppearanceDictionary;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAppearanceStream;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDDocumentOutline;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineItem;

/** Where a PDF can hold words besides a page's own text. */
enum HidingPlace {
  LINK,
  BOOKMARK,
  TITLE,
  PICTURE_METADATA,
  EMBEDDED_FILE,
  EARLIER_REVISION,
  STAMP,
  TAG_AND_REMARK,
  COMMENT_ON_A_BLANK_PAGE,
  FORM_IN_SHARED_RESOURCES,
  FORM_IN_INHERITED_RESOURCES,
  UNUSED_FORM;

  /** Its first page says "Cover", its second "Other page", and its third is a scan. */
  Path pdf(Path file, String words) throws IOException {
    Samples.pdf(file, "Cover", "Other page", Samples.SCANNED_PAGE);
    try (PDDocument document = Loader.loadPDF(Files.readAllBytes(file))) {
      hide(words, document, document.getPage(0));
      document.save(file.toFile());
    }
    if (this == EARLIER_REVISION) {
      try (PDDocument document = Loader.loadPDF(Files.readAllBytes(file));
          OutputStream out = Files.newOutputStream(file)) {
        document.getPage(0).setContents(stream(document, shown("Cover")));
        document.saveIncremental(out);
      }
    }
    return file;
  }

  private void hide(String words, PDDocument document, PDPage page) throws IOException {
    switch (this) {
      case LINK -> {
        PDActionURI target = new PDActionURI();
        target.setURI(words);
        PDAnnotationLink link = new PDAnnotationLink();
        link.setAction(target);
        page.setAnnotations(List.of(link));
      }
      case BOOKMARK -> {
        PDOutlineItem bookmark = new PDOutlineItem();
        bookmark.setTitle(words);
        document.getDocumentCatalog().setDocumentOutline(new PDDocumentOutline());
        document.getDocumentCatalog().getDocumentOutline().addLast(bookmark);
      }
      case TITLE -> document.getDocumentInformation().setTitle(words);
      case PICTURE_METADATA ->
          document
              .getPage(2)
              .getResources()
              .getXObject(COSName.getPDFName("Im1"))
              .getCOSObject()
              .setItem(COSName.METADATA, new PDMetadata(stream(document, words).getCOSObject()));
      case EMBEDDED_FILE -> {
        PDComplexFileSpecification file = new PDComplexFileSpecification();
        file.setEmbeddedFile(new PDEmbeddedFile(stream(document, words).getCOSObject()));
        PDEmbeddedFilesNameTreeNode files = new PDEmbeddedFilesNameTreeNode();
        files.setNames(Map.of("notes.txt", file));
        new PDDocumentNameDictionary(document.getDocumentCatalog()).setEmbeddedFiles(files);
      }
      case EARLIER_REVISION -> page.setContents(stream(document, shown(words)));
      case STAMP -> {
        PDAnnotationRubberStamp stamp = new PDAnnotationRubberStamp();
        stamp.setRectangle(PDRectangle.LETTER);
        stamp.setAppearance(new PDAppearanceDictionary());
        PDFormXObject form = form(document, words);
        form.setResources(page.getResources());
        stamp.getAppearance().setNormalAppearance(new PDAppearanceStream(form.getCOSObject()));
        page.setAnnotations(List.of(stamp));
      }
      case TAG_AND_REMARK ->
          page.setContents(
              stream(
                  document,
                  "%% %s\n/Span <</Alt (%s)>> BDC %s EMC".formatted(words, words, shown("Cover"))));
      case COMMENT_ON_A_BLANK_PAGE -> {
        PDAnnotationText comment = new PDAnnotationText();
        comment.setContents(words);
        document.addPage(new PDPage());
        document.getPage(3).setAnnotations(List.of(comment));
      }
      case FORM_IN_SHARED_RESOURCES -> {
        drawForm(document, page, words);
        document.getPage(1).setResources(page.getResources());
      }
      case FORM_IN_INHERITED_RESOURCES -> {
        drawForm(document, page, words);
        document.getPages().getCOSObject().setItem(COSName.RESOURCES, page.getResources());
        page.getCOSObject().removeItem(COSName.RESOURCES);
        document.getPage(1).getCOSObject().removeItem(COSName.RESOURCES);
      }
      case UNUSED_FORM -> page.getResources().add(form(document, words));
    }
  }

  private static void drawForm(PDDocument document, PDPage page, String words) throws IOException {
    COSName name = page.getResources().add(form(document, words));
    page.setContents(stream(document, "/" + name.getName() + " Do"));
  }

  private static PDFormXObject form(PDDocument document, String words) throws IOException {
    PDFormXObject form = new PDFormXObject(stream(document, shown(words)));
    form.setBBox(PDRectangle.LETTER);
    return form;
  }

  private static String shown(String words) {
    return "BT /F1 12 Tf 60 720 Td (" + words + ") Tj ET";
  }

  private static PDStream stream(PDDocument document, String content) throws IOException {
    return new PDStream(document, new ByteArrayInputStream(content.getBytes(ISO_8859_1)));
  }
}
