package dev.consilium.attachments;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.testing.Samples;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.ImageIO;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObjectKey;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationText;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class IntakeTest {
  @TempDir Path home;
  @TempDir Path files;
  private Attachments store;

  @BeforeEach
  void open() {
    store = Samples.attachments(Settings.load(Map.of("CONSULT_HOME", home.toString())));
  }

  private Attachment read(Path file) {
    return store.read(file).attachments().getFirst();
  }

  private BufferedImage view(Attachment attachment, int page) throws IOException {
    return ImageIO.read(new ByteArrayInputStream(store.picture(attachment, page, 800)));
  }

  private Path write(String name, String text) throws IOException {
    return Samples.text(files.resolve(name), text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg", "gif", "bmp", "tiff"})
  void imagesAreRecognisedByContent(String format) throws IOException {
    Path file = files.resolve("diagram.dat");
    ImageIO.write(
        Pictures.upright(Samples.diagram(300, 200, Color.BLACK), 1), format, file.toFile());

    Attachment image = read(file);
    assertThat(image.pictures())
        .singleElement()
        .extracting(Attachment.Picture::type)
        .isIn("image/png", "image/jpeg");
    assertThat(view(image, 1).getRGB(150, 100) & 255).isLessThan(60);
  }

  @ParameterizedTest
  @ValueSource(strings = {"red.webp", "red-cmyk.jpg"})
  void formatsThatJavaAloneCannotReadKeepTheirColour(String name) throws IOException {
    Color seen =
        new Color(
            view(
                    read(
                        Files.write(
                            files.resolve(name),
                            IOUtils.toByteArray(getClass().getResource(name)))),
                    1)
                .getRGB(10, 10));
    assertThat(seen.getRed()).isGreaterThan(200);
    assertThat(seen.getBlue()).isLessThan(70);
  }

  @Test
  void aPhonePhotoIsTurnedUpright() throws IOException {
    BufferedImage sideways = new BufferedImage(80, 40, BufferedImage.TYPE_INT_RGB);
    sideways.getGraphics().fillRect(0, 0, 20, 40);
    byte[] jpeg = Pictures.encode(sideways, true).bytes();
    byte[] turnClockwise =
        HexFormat.of()
            .parseHex("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000");

    BufferedImage seen =
        view(
            read(
                Files.write(
                    files.resolve("photo.jpg"), ArrayUtils.insert(20, jpeg, turnClockwise))),
            1);
    assertThat(List.of(seen.getWidth(), seen.getHeight())).containsExactly(40, 80);
    assertThat(seen.getRGB(20, 5) & 255).isGreaterThan(200);
  }

  @ParameterizedTest
  @ValueSource(ints = {0x000000, 0xffffff})
  void aTransparentGroundNeverHidesTheLines(int ink) throws IOException {
    ImageIO.write(
        Samples.diagram(300, 200, new Color(ink)), "png", files.resolve("d.png").toFile());
    BufferedImage seen = view(read(files.resolve("d.png")), 1);

    assertThat(Math.abs((seen.getRGB(150, 100) & 255) - (seen.getRGB(2, 2) & 255)))
        .isGreaterThan(200);
  }

  @Test
  void aWideDiagramAlsoGoesInCloseUps() throws IOException {
    ImageIO.write(
        Samples.diagram(7000, 900, Color.BLACK), "png", files.resolve("wide.png").toFile());
    List<Attachment.Picture> views = read(files.resolve("wide.png")).pictures();

    assertThat(views).hasSize(5).allMatch(view -> view.width() <= 2000);
    assertThat(views.getLast().height()).isEqualTo(900);
  }

  @Test
  void aPdfGivesItsTextAndKnowsItsFigures() throws IOException {
    Attachment pdf =
        read(
            Samples.locked(
                Samples.pdf(
                    files.resolve("d.pdf"),
                    "Retention is 7 days",
                    Samples.DIAGRAM_PAGE,
                    Samples.SCANNED_PAGE),
                ""));

    assertThat(store.pages(pdf)).containsExactly("Retention is 7 days", "", "");
    assertThat(pdf.figurePages()).containsExactly(2, 3);
    assertThat(view(pdf, 2).getHeight()).isBetween(799, 800);
  }

  /** A copy in which the second page's picture claims to be one. */
  private Path withJpeg2000(Path plain) throws IOException {
    Path scan = files.resolve("scan.pdf");
    try (PDDocument document = Loader.loadPDF(plain.toFile())) {
      PDResources page = document.getPage(1).getResources();
      page.getXObject(page.getXObjectNames().iterator().next())
          .getCOSObject()
          .setItem(COSName.FILTER, COSName.JPX_DECODE);
      document.save(scan.toFile());
    }
    return scan;
  }

  @Test
  void aJpeg2000PictureIsNamedToTheUserAndMarkedOnItsPage() throws IOException {
    Path plain = Samples.pdf(files.resolve("plain.pdf"), "Cover", Samples.SCANNED_PAGE);
    Path scan = withJpeg2000(plain);

    assertThat(store.read(plain).notes()).isEmpty();
    assertThat(store.read(scan).notes())
        .singleElement()
        .asString()
        .contains("scan.pdf has JPEG 2000 pictures", "1 page (2)");
    BufferedImage drawn = view(read(scan), 2);
    assertThat(Arrays.stream(drawn.getRGB(110, 200, 380, 180, null, 0, 380)).map(rgb -> rgb & 255))
        .as("dark words on grey")
        .allMatch(shade -> shade < 240)
        .anyMatch(shade -> shade < 60);
  }

  @Test
  void aUserPasswordIsAskedForAndThenNoLongerNeeded() throws IOException {
    Path file = Samples.locked(Samples.pdf(files.resolve("d.pdf"), "Inside"), "open sesame");
    assertThatThrownBy(() -> read(file))
        .isInstanceOf(PasswordNeeded.class)
        .hasMessageContaining("d.pdf");

    Attachment opened = store.read(List.of(file), "open sesame", _ -> {}).attachments().getFirst();
    assertThat(view(opened, 1)).isNotNull();
    assertThat(everythingIn(opened)).contains("Inside");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,''", "UTF-8,\uFEFF", "UTF-16LE,\uFEFF", "UTF-16BE,\uFEFF", "windows-1252,''"})
  void textIsReadAsEditorsSaveIt(String charset, String mark) throws IOException {
    Path file =
        Files.writeString(
            files.resolve("q.sql"),
            mark + "BM: the café’s menu\r\nselect 1;\r\n",
            Charset.forName(charset));
    assertThat(store.pages(read(file))).containsExactly("BM: the café’s menu\nselect 1;");
  }

  @Test
  void aCompressedDrawIoDiagramIsUnpacked() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed, new Deflater(9, true))) {
      out.write("%3CmxCell%20value%3D%22Order%20service%22%2F%3E".getBytes(UTF_8));
    }
    Path file =
        write(
            "a.drawio",
            "<mxfile><diagram id=\"1\">"
                + Base64.getEncoder().encodeToString(packed.toByteArray())
                + "</diagram></mxfile>");
    assertThat(store.pages(read(file)).getFirst()).contains("value=\"Order service\"");
  }

  @Test
  void aFolderFollowsGitignoreAndSaysWhatItLeftOut() throws IOException {
    write("app/.gitignore", "build/\r\n*.log\r\n");
    write("app/build/out.txt", "built");
    write("app/noise.log", "noise");
    write("app/logs/.gitignore", "!kept.log");
    write("app/logs/kept.log", "kept");
    write("app/.env.production", "TOKEN=1");
    write("app/.env.example", "TOKEN=");
    write("app/deploy.pem", "-----BEGIN RSA PRIVATE KEY-----\nabc");
    write("app/tool.bin", "\0\1\2");
    Files.createSymbolicLink(files.resolve("app/outside.txt"), write("secret.txt", "outside"));

    Intake intake = store.read(files.resolve("app"));
    assertThat(intake.attachments())
        .extracting(Attachment::name)
        .containsExactly(
            "app/.env.example", "app/.gitignore", "app/logs/.gitignore", "app/logs/kept.log");
    assertThat(String.join(" ", intake.notes()))
        .contains("build", "noise.log", ".env.production", "deploy.pem", "tool.bin", "outside.txt");
  }

  @Test
  void filesOfOneNameAreToldApart() throws IOException {
    assertThat(store.read(write("a/config.yml", "a"), write("b/config.yml", "b")).attachments())
        .extracting(Attachment::name)
        .containsExactly("a/config.yml", "b/config.yml");
  }

  @Test
  void everyBadFileIsNamedWithItsCause() throws IOException {
    byte[] png = Files.readAllBytes(Samples.png(files.resolve("whole.png")));
    byte[] huge = png.clone();
    ByteBuffer.wrap(huge).putInt(16, 20_000).putInt(20, 20_000);
    try (RandomAccessFile large = new RandomAccessFile(files.resolve("large.log").toFile(), "rw")) {
      large.setLength(51 << 20);
    }
    for (int i = 0; i <= 200; i++) {
      write("many/" + i + ".txt", "x");
    }
    Map.of(
            files.resolve("absent.txt"),
            "does not exist",
            write("empty.txt", ""),
            "is empty",
            write(".env", "A=1"),
            "credential",
            write("fake.pdf", "<html>Sign in</html>"),
            "damaged",
            write("cut.pdf", "%PDF-1.7\n1 0 obj"),
            "damaged",
            Files.write(files.resolve("cut.png"), Arrays.copyOf(png, 200)),
            "damaged",
            Files.write(files.resolve("huge.png"), huge),
            "400 megapixels",
            write("sheets.zip", "PK\3\4\0\0"),
            "unsupported",
            files.resolve("large.log"),
            "limit of 50 MB",
            files.resolve("many"),
            "more than 200 files")
        .forEach(
            (file, cause) ->
                assertThatThrownBy(() -> store.read(file))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll("" + file.getFileName(), cause));
  }

  @Test
  void whatIsPrivateToARepositoryOrAToolStaysOut() throws IOException {
    write("app/.git/info/exclude", "mine.txt");
    for (String name :
        List.of("mine.txt", ".kube/config", ".env~", "prod.env.local", "shared.txt")) {
      write("app/" + name, "text");
    }

    assertThat(store.read(files.resolve("app")).attachments())
        .extracting(Attachment::name)
        .containsExactly("app/shared.txt");
  }

  @Test
  void windowsTextAndALogWithAGapAreRead() throws IOException {
    String line = "-- Größe café €5 “quoted”";
    Path windows =
        Files.write(files.resolve("w.sql"), line.getBytes(Charset.forName("windows-1252")));

    assertThat(store.pages(read(windows))).containsExactly(line);
    assertThat(read(write("crash.log", "started\n".repeat(100) + "\0".repeat(20) + "again")).kind())
        .isEqualTo(Attachment.Kind.TEXT);
  }

  @Test
  void aPdfsCommentsAndFormValuesAreRead() throws IOException {
    Path file = files.resolve("form.pdf");
    try (PDDocument document =
        Loader.loadPDF(Samples.pdf(files.resolve("blank.pdf"), "Retention:").toFile())) {
      PDAnnotationText comment = new PDAnnotationText();
      comment.setContents("Legal disagrees");
      PDAnnotationWidget field = new PDAnnotationWidget();
      field.getCOSObject().setString(COSName.T, "days");
      field.getCOSObject().setString(COSName.V, "90");
      document.getPage(0).setAnnotations(List.of(comment, field));
      document.save(file.toFile());
    }

    assertThat(store.pages(read(file)).getFirst())
        .contains("Retention:", "[Comment: Legal disagrees]", "[Field days: 90]");
    assertThat(everythingIn(read(file))).contains("(Legal disagrees)", "(days)", "(90)");
  }

  @Test
  void aCredentialInAPdfsCommentIsNotStored() throws IOException {
    Path file = files.resolve("review.pdf");
    try (PDDocument document =
        Loader.loadPDF(Samples.pdf(files.resolve("plain.pdf"), "Access").toFile())) {
      PDAnnotationText comment = new PDAnnotationText();
      comment.setContents("Use postgres://app:Invented77pw@db/orders");
      document.getPage(0).setAnnotations(List.of(comment));
      document.save(file.toFile());
    }

    Attachment pdf = read(file);
    assertThat(pdf.masked()).isTrue();
    try (PDDocument stored =
        Loader.loadPDF(home.resolve("sessions/attachments").resolve(pdf.pdf()).toFile())) {
      assertThat(stored.getPage(0).getAnnotations()).isEmpty();
    }
  }

  /** The stored file's bytes, and each of its objects unpacked. */
  private String everythingIn(Attachment pdf) throws IOException {
    byte[] bytes = Files.readAllBytes(home.resolve("sessions/attachments").resolve(pdf.pdf()));
    StringBuilder all = new StringBuilder(new String(bytes, ISO_8859_1));
    try (PDDocument stored = Loader.loadPDF(bytes)) {
      for (COSObjectKey key : List.copyOf(stored.getDocument().getXrefTable().keySet())) {
        COSBase object = stored.getDocument().getObjectFromPool(key).getObject();
        all.append(object instanceof COSStream stream ? stream.toTextString() : object);
      }
    }
    return all.toString();
  }

  @ParameterizedTest
  @EnumSource
  void aPdfsCopyHoldsNoCredentialWhereverItWas(HidingPlace place) throws IOException {
    Path file = place.pdf(files.resolve("d.pdf"), "https://ci.example/job?token=Invented77pw");

    Attachment pdf = read(file);

    assertThat(everythingIn(pdf)).contains("Other page").doesNotContain("Invented77pw");
    assertThat(store.pages(pdf).toString()).contains("Other page").doesNotContain("Invented77pw");
    assertThat(read(file)).isEqualTo(pdf);
  }

  @ParameterizedTest
  @EnumSource(names = {"LINK", "STAMP", "COMMENT_ON_A_BLANK_PAGE", "FORM_IN_INHERITED_RESOURCES"})
  void aPdfsCopyKeepsWhatIsHarmlessAndTheUserIsToldOfAMask(HidingPlace place) throws IOException {
    Intake harmless = store.read(place.pdf(files.resolve("a.pdf"), "https://ci.example/job"));
    Intake masked = store.read(place.pdf(files.resolve("b.pdf"), "password=Invented77pw"));

    assertThat(everythingIn(harmless.attachments().getFirst())).contains("https://ci.example/job");
    assertThat(harmless.notes()).isEmpty();
    assertThat(masked.notes()).singleElement().asString().contains("A credential in b.pdf");
  }

  @Test
  void aPdfsCommentOnABlankPageIsRead() throws IOException {
    Path file = HidingPlace.COMMENT_ON_A_BLANK_PAGE.pdf(files.resolve("d.pdf"), "Legal disagrees");
    assertThat(store.pages(read(file))).endsWith("[Comment: Legal disagrees]");
  }

  @Test
  void aPdfsCopyIsDrawnAsTheOriginalIs() throws IOException {
    Path file = HidingPlace.STAMP.pdf(files.resolve("d.pdf"), "Approved");
    Attachment pdf = read(file);
    for (int page : List.of(1, 3)) {
      assertThat(store.picture(pdf, page, 200))
          .isEqualTo(PdfPainter.draw(file, List.of(page), 200).getFirst().bytes());
    }
  }

  @Test
  void aPdfThatIsMaskedIsNotSaidToShowItsJpeg2000Pictures() throws IOException {
    Path plain = Samples.pdf(files.resolve("a.pdf"), "password=Invented77pw", Samples.SCANNED_PAGE);
    assertThat(store.read(withJpeg2000(plain)).notes().getFirst())
        .contains("JPEG 2000", "No model sees them");
  }
}
