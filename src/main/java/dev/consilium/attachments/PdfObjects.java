package dev.consilium.attachments;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNull;
import org.apache.pdfbox.cos.COSObject;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.cos.COSString;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.text.PDFTextStripper;
import org.jspecify.annotations.Nullable;

/**
 * Copies what drawing needs into another document, and masks its strings. PDFBox's own import would
 * bring all of a page's resources, which it may share with a page that is left out.
 */
final class PdfObjects {
  private static final Set<String> NOT_DRAWN =
      Set.of("Metadata", "PieceInfo", "AF", "Ref", "OPI", "Alternates", "PTEX.InfoDict");
  private static final Set<COSName> NEVER_COPIED =
      Set.of(COSName.CATALOG, COSName.PAGES, COSName.PAGE, COSName.FILESPEC, COSName.METADATA);

  private final PDDocument target;
  private final UnaryOperator<String> mask;
  private final IdentityHashMap<COSBase, COSBase> copies = new IdentityHashMap<>();

  /** Of the page or form being copied. A form or a font that has none of its own uses these. */
  private COSDictionary resources = new COSDictionary();

  private boolean masked;

  PdfObjects(PDDocument target, UnaryOperator<String> mask) {
    this.target = target;
    this.mask = mask;
  }

  /** Whether a credential was taken out. */
  boolean masked() {
    return masked;
  }

  /** Gives {@code to} the content of a page whose text has been scanned. */
  void copyContent(PDPage from, PDPage to) throws IOException {
    resources =
        from.getResources() == null ? new COSDictionary() : from.getResources().getCOSObject();
    COSStream content = target.getDocument().createCOSStream();
    write(PdfInstructions.of(from), content, to.getCOSObject());
    to.getCOSObject().setItem(COSName.CONTENTS, content);
  }

  /** Adds those of the entries that {@code from} has to {@code to}. */
  void copy(COSDictionary from, List<String> keys, COSDictionary to) throws IOException {
    for (String key : keys) {
      if (from.containsKey(key)) {
        to.setItem(key, copy(from.getItem(key), false));
      }
    }
  }

  /** {@code isScanned} says that any text it draws was read with the page or form that shows it. */
  private COSBase copy(@Nullable COSBase original, boolean isScanned) throws IOException {
    COSBase known = copies.get(original);
    if (known != null) {
      return known;
    }
    return switch (original) {
      case null -> COSNull.NULL;
      case COSObject reference -> copy(reference.getObject(), isScanned);
      case COSString string -> masked(string);
      case COSArray array -> {
        COSArray copy = new COSArray();
        copies.put(array, copy);
        for (COSBase item : array) {
          copy.add(copy(item, false));
        }
        yield copy;
      }
      case COSDictionary dictionary -> dictionary(dictionary, isScanned);
      default -> original;
    };
  }

  private COSString masked(COSString string) {
    String text = mask.apply(string.getString());
    if (text.equals(string.getString())) {
      return new COSString(string.getBytes());
    }
    masked = true;
    return new COSString(text);
  }

  private COSBase dictionary(COSDictionary from, boolean isScanned) throws IOException {
    if (NEVER_COPIED.contains(from.getCOSName(COSName.TYPE, COSName.NONE))) {
      return COSNull.NULL;
    }
    COSDictionary to =
        from instanceof COSStream ? target.getDocument().createCOSStream() : new COSDictionary();
    copies.put(from, to);
    COSDictionary outer = resources;
    if (from.getDictionaryObject(COSName.RESOURCES) instanceof COSDictionary own) {
      resources = own;
    }
    for (COSName key : from.keySet()) {
      if (!NOT_DRAWN.contains(key.getName())
          && !key.equals(COSName.RESOURCES)
          && !key.equals(COSName.LENGTH)) {
        to.setItem(key, copy(from.getItem(key), false));
      }
    }
    if (from instanceof COSStream stream) {
      copyData(stream, (COSStream) to, isScanned);
    } else if (from.getDictionaryObject(COSName.CHAR_PROCS) instanceof COSDictionary glyphs) {
      for (COSName glyph : glyphs.keySet()) {
        copyResources(PdfInstructions.of(asPage(glyphs.getDictionaryObject(glyph))), to);
      }
    }
    resources = outer;
    return to;
  }

  private void copyData(COSStream from, COSStream to, boolean isScanned) throws IOException {
    if (isDrawing(from)) {
      PDPage drawing = asPage(from);
      PdfInstructions instructions = PdfInstructions.of(drawing);
      boolean mayShowText =
          instructions.uses().containsKey(COSName.FONT)
              || instructions.uses().containsKey(COSName.XOBJECT);
      boolean isKept = isScanned || !mayShowText || passesScan(drawing);
      write(isKept ? instructions : PdfInstructions.NONE, to, to);
    } else if (from.hasData()) {
      try (InputStream in = from.createRawInputStream();
          OutputStream out = to.createRawOutputStream()) {
        in.transferTo(out);
      }
    }
  }

  /** A form, a pattern or an annotation's appearance, as opposed to a picture or a font. */
  private static boolean isDrawing(COSStream stream) {
    return COSName.FORM.equals(stream.getCOSName(COSName.SUBTYPE))
        || (stream.containsKey(COSName.BBOX)
            && !stream.containsKey(COSName.SHADING_TYPE)
            && !COSName.IMAGE.equals(stream.getCOSName(COSName.SUBTYPE)));
  }

  private PDPage asPage(@Nullable COSBase content) {
    PDPage page = new PDPage();
    page.getCOSObject().setItem(COSName.CONTENTS, content);
    page.getCOSObject().setItem(COSName.RESOURCES, resources);
    return page;
  }

  private boolean passesScan(PDPage drawing) {
    try (PDDocument alone = new PDDocument()) {
      alone.getPages().add(drawing);
      String text = new PDFTextStripper().getText(alone);
      boolean isClean = mask.apply(text).equals(text);
      masked |= !isClean;
      return isClean;
    } catch (IOException _) {
      // A damaged stamp does not cost the file its pages.
      return false;
    }
  }

  private void write(PdfInstructions instructions, COSStream stream, COSDictionary owner)
      throws IOException {
    stream.removeItem(COSName.DECODE_PARMS);
    try (OutputStream out = stream.createOutputStream(COSName.FLATE_DECODE)) {
      out.write(instructions.bytes());
    }
    copyResources(instructions, owner);
  }

  private void copyResources(PdfInstructions instructions, COSDictionary owner) throws IOException {
    COSDictionary used = child(owner, COSName.RESOURCES);
    // Pictures and defaults use colour spaces that no instruction names.
    copy(resources, List.of("ColorSpace"), used);
    for (COSName kind : instructions.uses().keySet().stream().sorted().toList()) {
      if (resources.getDictionaryObject(kind) instanceof COSDictionary all) {
        for (COSName name : instructions.uses().getOrDefault(kind, Set.of())) {
          if (all.containsKey(name)) {
            child(used, kind).setItem(name, copy(all.getItem(name), kind.equals(COSName.XOBJECT)));
          }
        }
      }
    }
  }

  private static COSDictionary child(COSDictionary parent, COSName key) {
    if (parent.getDictionaryObject(key) instanceof COSDictionary known) {
      return known;
    }
    COSDictionary child = new COSDictionary();
    child.setDirect(true);
    parent.setItem(key, child);
    return child;
  }
}
