package dev.consilium.attachments;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdfparser.PDFStreamParser;
import org.apache.pdfbox.pdfwriter.ContentStreamWriter;
import org.apache.pdfbox.pdmodel.PDPage;

/**
 * What draws a page or a part of one, without the remarks and descriptions that are never read.
 *
 * @param uses the names of the resources that it needs, by their kind
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record PdfInstructions(byte[] bytes, Map<COSName, Set<COSName>> uses) {
  static final PdfInstructions NONE = new PdfInstructions(new byte[0], Map.of());

  private static final Map<String, COSName> KINDS =
      Map.of(
          "Do", COSName.XOBJECT,
          "Tf", COSName.FONT,
          "gs", COSName.EXT_G_STATE,
          "sh", COSName.SHADING,
          "scn", COSName.PATTERN,
          "SCN", COSName.PATTERN,
          "BDC", COSName.PROPERTIES);

  static PdfInstructions of(PDPage page) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ContentStreamWriter writer = new ContentStreamWriter(out);
    Map<COSName, Set<COSName>> uses = new HashMap<>();
    List<COSBase> operands = new ArrayList<>();
    for (Object token : tokens(page)) {
      if (token instanceof Operator operator) {
        COSName kind = KINDS.get(operator.getName());
        for (COSBase operand : operands) {
          if (kind != null && operand instanceof COSName name) {
            uses.computeIfAbsent(kind, _ -> new LinkedHashSet<>()).add(name);
          }
          writer.writeToken(operand instanceof COSDictionary tag ? withTextOnly(tag) : operand);
        }
        writer.writeToken(operator);
        operands.clear();
      } else {
        operands.add((COSBase) token);
      }
    }
    return new PdfInstructions(out.toByteArray(), uses);
  }

  private static List<Object> tokens(PDPage page) {
    List<Object> tokens = new ArrayList<>();
    try {
      PDFStreamParser parser = new PDFStreamParser(page);
      for (Object token; (token = parser.parseNextToken()) != null; ) {
        tokens.add(token);
      }
    } catch (IOException _) {
      // Reading and drawing stop at the same damage.
    }
    return tokens;
  }

  /** It stands in for ligatures and the like, and is read as the page's text. */
  private static COSDictionary withTextOnly(COSDictionary tag) {
    COSDictionary kept = new COSDictionary();
    kept.setItem(COSName.ACTUAL_TEXT, tag.getDictionaryObject(COSName.ACTUAL_TEXT));
    return kept;
  }
}
