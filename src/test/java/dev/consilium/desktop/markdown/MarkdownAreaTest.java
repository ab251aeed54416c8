package dev.consilium.desktop.markdown;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.desktop.WithUiThread;
import dev.consilium.support.Markdown;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MarkdownAreaTest extends WithUiThread {
  @Test
  void afterAnyChangeItHoldsJustTheLinesGiven() {
    List<String> blocks =
        List.of("One", "Two", "# Three", "- Four", "```\nfive\n\nsix\n```", "---");
    Random random = new Random(14);
    ui(
        () -> {
          MarkdownArea area = new MarkdownArea();
          for (int trial = 0; trial < 400; trial++) {
            List<Line> lines =
                lines(
                    Markdown.join(
                        random.ints(random.nextInt(6), 0, blocks.size()).mapToObj(blocks::get)));
            area.show(lines);
            assertThat(area.getText())
                .isEqualTo(lines.stream().map(Line::text).collect(joining("\n")));
            for (int i = 0; i < lines.size(); i++) {
              assertThat(area.getParagraph(i).getParagraphStyle()).isEqualTo(lines.get(i).block());
            }
          }
          area.dispose();
        });
  }

  @Test
  void aSelectionStaysThroughChangesAboveItAndGrowthBehindIt() {
    ui(
        () -> {
          MarkdownArea area = new MarkdownArea();
          area.show(lines("Top\n\nKeep these words"));
          area.selectRange(9, 14);
          area.show(lines("Top\n\nKeep these words and more"));
          assertThat(area.getSelectedText()).isEqualTo("these");
          area.show(lines("A new top\n\nAnother\n\nKeep these words and more\n\nEnd"));
          assertThat(area.getSelectedText()).isEqualTo("these");
          area.dispose();
        });
  }

  @Test
  void copiedCodeLeavesOutWhatWasRemoved() {
    Piece change = new Piece.Tracked("```\nbegin\nwait for 9\n```", "```\nbegin\nwait for 2\n```");
    ui(
        () -> {
          MarkdownArea area = new MarkdownArea();
          area.show(MarkdownLayout.lines(MarkdownLayout.parts(change, same -> same), 600));
          assertThat(area.codeAround(1)).isEqualTo("begin\nwait for 2");
          area.dispose();
        });
  }

  private static List<Line> lines(String markdown) {
    return MarkdownLayout.lines(Parts.of(markdown), 600);
  }
}
