package dev.consilium.desktop.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.report.Snippet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OccurrenceTest {
  private static final Snippet MATCH =
      new Snippet(
          Snippet.Place.ANSWER,
          null,
          "…then watch the replica lag, and stop above 5 s",
          List.of(new Snippet.Mark(6, 11), new Snippet.Mark(16, 23), new Snippet.Mark(24, 27)));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Replica lag matters. Deploy, then watch the replica lag, and stop above 5 s.",
        "Replica lag matters.\n\n- then watch the **replica lag**,\n  and stop above `5 s`",
        "Replica lag matters, then watch the replica lag [ops.md:3], and stop above 5 s.",
        "Replica lag matters, then [ops.md:3] watch the replica lag, and stop above 5 s."
      })
  void theMatchIsToldFromTheSameWordsElsewhereHoweverItIsDrawn(String text) {
    assertThat(Occurrence.of(MATCH, text)).contains(new Occurrence("replica lag", 1));
  }

  @Test
  void theSameWordsInAnotherPassageAreNotTheMatch() {
    assertThat(Occurrence.of(MATCH, "Replica lag matters, and so does the replica lag alarm."))
        .isEmpty();
  }
}
