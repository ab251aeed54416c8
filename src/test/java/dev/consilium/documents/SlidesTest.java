package dev.consilium.documents;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.apache.poi.hslf.usermodel.HSLFSlide;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.sl.usermodel.PictureData;
import org.apache.poi.sl.usermodel.Placeholder;
import org.apache.poi.xslf.usermodel.SlideLayout;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.apache.poi.xslf.usermodel.XSLFTable;
import org.apache.poi.xslf.usermodel.XSLFTextShape;
import org.junit.jupiter.api.Test;

class SlidesTest extends WithDocuments {
  @Test
  void slidesHaveTheirNumbersNotesTablesAndPictures() throws IOException {
    try (XMLSlideShow show = new XMLSlideShow()) {
      show.createSlide().setHidden(true);
      XSLFSlide slide =
          show.createSlide(
              show.getSlideMasters().getFirst().getLayout(SlideLayout.TITLE_AND_CONTENT));
      slide.getPlaceholder(0).setText("Options");
      slide.getPlaceholder(1).setText("Kafka");
      XSLFTable table = slide.createTable(1, 2);
      table.getCell(0, 0).setText("Cost");
      table.getCell(0, 1).setText("low");
      slide.createPicture(show.addPicture(png(), PictureData.PictureType.PNG));
      for (XSLFTextShape shape : show.getNotesSlide(slide).getPlaceholders()) {
        if (shape.getTextType() == Placeholder.BODY) {
          shape.setText("Mention the bill.");
        }
      }

      assertThat(read("talk.pptx", written(show::write)))
          .startsWith("# Slide 2: Options\n- Kafka\n")
          .containsSubsequence(
              "| Cost | low |", "[picture 1]", "Speaker notes:\nMention the bill.");
    }
    assertThat(attachment().pictures().getFirst().caption()).endsWith("under “Slide 2: Options”");
    assertThat(notes()).isEqualTo("Left out of talk.pptx: 1 hidden slide (1).");
  }

  @Test
  void anArrowSaysWhatItJoins() throws Exception {
    String box =
        "<sp><nvSpPr><cNvPr id='%d' hidden='%d'/></nvSpPr><txBody><p><r><t>%s</t></r></p></txBody></sp>";
    String shapes =
        box.formatted(1, 0, "API")
            + box.formatted(2, 0, "Queue")
            + box.formatted(3, 1, "Draft")
            + "<cxnSp><stCxn id='1'/><endCxn id='2'/><tailEnd type='triangle'/></cxnSp><cxnSp><stCxn id='1'/></cxnSp>";

    assertThat(
            read(
                "flow.pptx",
                packaged(
                    "ppt",
                    "<presentation><sldIdLst><sldId r:id='slide'/></sldIdLst></presentation>",
                    Map.of("slide", "<sld><cSld><spTree>" + shapes + "</spTree></cSld></sld>"))))
        .startsWith("# Slide 1\nAPI\nQueue\n[line: API → Queue]\n\n");
    assertThat(notes()).contains("1 hidden shape and 1 unlabelled shape");
  }

  @Test
  void anOldPresentationIsRead() throws IOException {
    try (HSLFSlideShow show = new HSLFSlideShow()) {
      HSLFSlide slide = show.createSlide();
      slide.addTitle().setText("Options");
      slide.createTextBox().setText("Kafka");

      assertThat(read("talk.ppt", written(show::write))).isEqualTo("# Slide 1: Options\nKafka");
    }
  }
}
