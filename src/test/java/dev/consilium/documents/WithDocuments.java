package dev.consilium.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Intake;
import dev.consilium.settings.Settings;
import dev.consilium.testing.Samples;
import java.awt.Color;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import javax.imageio.ImageIO;
import org.apache.commons.io.function.IOConsumer;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.apache.poi.openxml4j.opc.TargetMode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Reads documents as a user's attachments are read. */
abstract class WithDocuments {
  private static final String RELATIONSHIPS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

  @TempDir Path home;
  Attachments store;
  Intake intake;

  @BeforeEach
  void open() {
    store = Samples.attachments(Settings.load(Map.of("CONSULT_HOME", home.toString())));
  }

  String read(String name, byte[] content) {
    intake = store.read(name, content, "");
    return store.pages(attachment()).getFirst();
  }

  Attachment attachment() {
    return intake.attachments().getFirst();
  }

  String notes() {
    return String.join("\n", intake.notes());
  }

  static byte[] written(IOConsumer<OutputStream> writer) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    writer.accept(out);
    return out.toByteArray();
  }

  static byte[] png() throws IOException {
    return written(out -> ImageIO.write(Samples.diagram(200, 100, Color.BLACK), "png", out));
  }

  /**
   * A package of XML that POI's models cannot write. Each of {@code related} has its key as its
   * type and id.
   */
  static byte[] packaged(String folder, String main, Map<String, ?> related) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (OPCPackage file = OPCPackage.create(out)) {
      PackagePart first = part(file, "/" + folder + "/main.xml", main);
      file.addRelationship(
          first.getPartName(), TargetMode.INTERNAL, RELATIONSHIPS + "/officeDocument");
      for (Map.Entry<String, ?> each : related.entrySet()) {
        first.addRelationship(
            part(file, "/" + folder + "/" + each.getKey() + ".xml", each.getValue()).getPartName(),
            TargetMode.INTERNAL,
            RELATIONSHIPS + "/" + each.getKey(),
            each.getKey());
      }
    }
    return out.toByteArray();
  }

  private static PackagePart part(OPCPackage file, String name, Object content) throws Exception {
    PackagePart part = file.createPart(PackagingURIHelper.createPartName(name), "application/xml");
    try (OutputStream out = part.getOutputStream()) {
      out.write(
          content instanceof byte[] bytes
              ? bytes
              : content
                  .toString()
                  .replaceFirst(">", " xmlns:r='" + RELATIONSHIPS + "'>")
                  .getBytes(UTF_8));
    }
    return part;
  }

  static byte[] word(String body, Map<String, ?> related) throws Exception {
    return packaged("word", "<document><body>" + body + "</body></document>", related);
  }
}
