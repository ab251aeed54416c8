package dev.consilium.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Citation;
import dev.consilium.attachments.CitationChecker;
import dev.consilium.attachments.Packing;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Price;
import dev.consilium.models.Prompt;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.common.usermodel.PictureType;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFParagraph;
import org.apache.poi.xwpf.usermodel.XWPFTable;
import org.junit.jupiter.api.Test;

class WordTest extends WithDocuments {
  private static final String PICTURE =
      "<p><r><drawing><pic><blipFill><blip r:embed='image'/><srcRect r='25000'/></blipFill></pic></drawing></r></p>";

  @Test
  void headingsTablesAndPicturesKeepTheirOrderAndTheTextIsMaskedAndCited() throws Exception {
    try (XWPFDocument document = new XWPFDocument()) {
      XWPFParagraph heading = document.createParagraph();
      heading.setStyle("Heading2");
      heading.createRun().setText("Hosts");
      XWPFTable table = document.createTable(3, 3);
      List<String> cells =
          List.of(
              "Host",
              "Disk",
              "Password",
              "a | b",
              "5\" bay",
              "Tr0ub4dor-x91",
              "db2",
              "none",
              "k9Xq2-mmPz71");
      IntStream.range(0, 9).forEach(i -> table.getRow(i / 3).getCell(i % 3).setText(cells.get(i)));
      document
          .createParagraph()
          .createRun()
          .addPicture(new ByteArrayInputStream(png()), PictureType.PNG, "flow", 9000, 9000);
      document.createParagraph().createRun().setText("Orders are kept for seven days.");

      assertThat(read("no-extension", written(document::write)))
          .isEqualTo(
              """
          ## Hosts

          | Host | Disk | Password |
          |---|---|---|
          | a ｜ b | 5” bay | [redacted] |
          | db2 | none | [redacted] |

          [picture 1: flow]
          Orders are kept for seven days.""");
    }
    assertThat(attachment().pictures())
        .extracting(Attachment.Picture::caption)
        .containsExactly("picture 1, at line 8, under “Hosts”");
    assertThat(
            new CitationChecker(intake.attachments(), store)
                .check(
                    "[no-extension: \"kept for seven days\"] [no-extension: \"a | b\"] [no-extension: \"kept for ten days\"]"))
        .extracting(Citation::verdict)
        .containsExactly("found at line 9", "found at line 5", "NOT FOUND");
  }

  @Test
  void whatWordDoesNotShowIsLeftOutAndNamed() throws Exception {
    String text =
        read(
            "plan.docx",
            word(
                """
        <p><r><t>Keep </t></r><del><r><delText>nothing</delText></r></del><moveFrom><r><t>moved</t></r></moveFrom>
        <r><rPr><strike/></rPr><t>7</t></r><ins><r><t> 10</t></r></ins><r><rPr><vertAlign val='superscript'/></rPr><t>3</t></r>
        <r><rPr><rStyle val='Quiet'/></rPr><t>private</t></r><r><instrText>PAGE</instrText><footnoteReference id='5'/></r></p>
        <sdt><sdtContent><p><oMath><f><num><t>a+b</t></num><den><t>2</t></den></f></oMath></p></sdtContent></sdt>
        <p><r><AlternateContent><Choice><txbxContent><p><r><t>Boxed</t></r></p></txbxContent></Choice>
        <Fallback><txbxContent><p><r><t>Boxed</t></r></p></txbxContent></Fallback></AlternateContent></r></p>
        <p><r><drawing><chart r:id='chart'/></drawing><pict><imagedata r:id='image'/></pict></r></p>
        <tbl><tr><tc><p><r><t>EU</t></r></p></tc><tc><tcPr><gridSpan val='2'/></tcPr><p><r><t>both</t></r></p></tc></tr>
        <tr><trPr><del/></trPr><tc><p><r><t>gone</t></r></p></tc></tr>
        <tr><tc><tcPr><vMerge/></tcPr></tc><tc><p><r><t>1</t></r></p></tc><tc><p><r><t>2</t></r></p></tc></tr>
        <tr><tc><tcPr><gridSpan val='2'/></tcPr><p><r><t>Password</t></r></p></tc><tc><p><r><t>Zq81-kkPw0x</t></r></p></tc></tr></tbl>""",
                Map.of(
                    "styles",
                    "<styles><style styleId='Quiet'><basedOn val='Gone'/></style><style styleId='Gone'><rPr><vanish/></rPr></style></styles>",
                    "footnotes",
                    "<footnotes><footnote id='5'><p><r><t>Or so.</t></r></p></footnote><footnote id='6'><p><r><t>Orphan</t></r></p></footnote></footnotes>",
                    "chart",
                    "<chartSpace><chart><title><p><t>Latency</t></p></title></chart></chartSpace>",
                    "image",
                    (" ".repeat(41) + "EMF").getBytes(UTF_8))));

    assertThat(text)
        .containsSubsequence(
            "Keep ~~7~~ 10^3[footnote 1]",
            "(a+b)/2",
            "[chart left out: Latency][picture left out]",
            "| EU | both | ← |",
            "| EU | 1 | 2 |",
            "[footnote 1] Or so.")
        .containsOnlyOnce("Boxed")
        .doesNotContain("nothing", "moved", "private", "PAGE", "gone", "Orphan", "Zq81");
    assertThat(notes())
        .contains(
            "Left out of plan.docx: 3 tracked deletions, 1 hidden passage, 1 chart and 1 EMF or WMF drawing.");
  }

  @Test
  void listsAreCountedAsWordCountsThem() throws Exception {
    String items =
        Stream.of("1 0", "1 1", "1 1", "1 0", "1 1", "2 0", "2 0", "1 2")
            .map(
                item ->
                    "<p><pPr><numPr><numId val='%s'/><ilvl val='%s'/></numPr></pPr><r><t>x</t></r></p>"
                        .formatted(item.charAt(0), item.charAt(2)))
            .collect(joining());
    String numbering =
        """
        <numbering><abstractNum abstractNumId='0'>
        <lvl ilvl='0'><start val='1'/><numFmt val='decimal'/><lvlText val='%1.'/></lvl>
        <lvl ilvl='1'><start val='1'/><numFmt val='lowerLetter'/><lvlText val='%1(%2)'/></lvl>
        <lvl ilvl='2'><numFmt val='bullet'/></lvl></abstractNum>
        <num numId='1'><abstractNumId val='0'/></num>
        <num numId='2'><abstractNumId val='0'/><lvlOverride ilvl='0'><startOverride val='7'/></lvlOverride></num></numbering>""";

    assertThat(read("steps.docx", word(items, Map.of("numbering", numbering))).lines())
        .containsExactly(
            "1. x", "  1(a) x", "  1(b) x", "2. x", "  2(a) x", "7. x", "8. x", "    - x");
  }

  @Test
  void aPictureGoesOnceAndCroppedAndOnlyWhereItCanBeSeen() throws Exception {
    read(
        "flow.docx",
        word(
            "<p><r><t>The flow of an order, twice.</t></r></p>" + PICTURE + PICTURE,
            Map.of("image", png())));
    assertThat(attachment().pictures()).extracting(Attachment.Picture::width).containsExactly(150);

    assertThat(pack(true, 9000).parts(text -> text)).hasAtLeastOneElementOfType(Prompt.Media.class);
    assertThat(pack(true, 9000).notes()).isEmpty();
    assertThat(pack(false, 9000).parts(text -> text)).hasOnlyElementsOfType(Prompt.Text.class);
    assertThat(pack(false, 9000).notes().getFirst())
        .contains("cannot see images", "flow.docx but not its 1 picture");
    assertThat(pack(true, pack(true, 9000).tokens() - 1).notes().getFirst())
        .contains("has no room");

    read("scan.docx", word(PICTURE, Map.of("image", png())));
    assertThatThrownBy(() -> pack(false, 9000)).hasMessageContaining("scan.docx has no text");
  }

  private Packing pack(boolean vision, int room) {
    return store.pack(
        intake.attachments(),
        new ModelRef("ollama", "small"),
        new ModelTraits(
            32_000,
            1,
            ModelTraits.Output.USUAL,
            null,
            Price.FREE,
            true,
            vision,
            false,
            ModelTraits.RequestLimits.USUAL),
        room);
  }
}
