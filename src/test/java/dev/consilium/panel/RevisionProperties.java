package dev.consilium.panel;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The difference that a reader is shown loses and invents nothing. */
class RevisionProperties {
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "Ship it now.",
            "Ship it in two releases.",
            "## Why",
            "- Set the lock timeout",
            "- Set the timeout\n  - first",
            "1. Measure",
            "2. Measure twice",
            "```sql\nselect 1;\n\nselect 2;\n```",
            "| a | b |\n|---|---|\n| 1 | 2 |",
            "> Wait.",
            "可以分两次发布。",
            "🙂 ok",
            "---",
            "[ref]: https://example.org")
        .list()
        .ofMaxSize(7)
        .map(blocks -> String.join("\n\n", blocks));
  }

  @Property(seed = "31", tries = 300)
  void thePiecesAreBothTextsInOrder(@ForAll("texts") String before, @ForAll("texts") String after) {
    List<Revision.Piece> pieces = Revision.of(before, after);

    assertThat(pieces.stream().map(Revision.Piece::before).collect(joining()))
        .isEqualToIgnoringWhitespace(before);
    assertThat(pieces.stream().map(Revision.Piece::after).collect(joining()))
        .isEqualToIgnoringWhitespace(after);
    assertThat(Revision.of(before, before)).noneMatch(Revision.Piece::isChange);
  }

  @Property(seed = "32", tries = 300)
  void theSpansAreBothTextsExactly(@ForAll("texts") String before, @ForAll("texts") String after) {
    List<Revision.Span> spans = Revision.words(before, after);

    assertThat(without(spans, Revision.Fate.ADDED)).isEqualTo(before);
    assertThat(without(spans, Revision.Fate.REMOVED)).isEqualTo(after);
  }

  private static String without(List<Revision.Span> spans, Revision.Fate fate) {
    return spans.stream()
        .filter(span -> span.fate() != fate)
        .map(Revision.Span::text)
        .collect(joining());
  }

  @Example
  void aSignIsAChangeAndANewNumberForAnItemIsNot() {
    assertThat(
            Revision.of(
                "Alert if lag > 5.\n\n1. Migrate.",
                "Alert if lag < 5.\n\n1. Back up.\n2. Migrate."))
        .filteredOn(Revision.Piece::isChange)
        .extracting(Revision.Piece::after)
        .containsExactly("Alert if lag < 5.", "1. Back up.");
  }
}
