package dev.consilium.calls;

import static dev.consilium.testing.FakeGateway.streamed;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThoughtFilterTest {
  @ParameterizedTest
  @CsvSource({
    "'<think>Object.</think>Ship it.', false",
    "' <thinking>Object.</thinking>Ship it.', false",
    "'Object.</think>Ship it.', false",
    "'Object.</think>Ship it.', true",
    "'Ship it.', false"
  })
  void onlyTheReplyIsLeftOnShowHoweverTheStreamIsCut(String streamed, boolean opensInThought) {
    for (int size = 1; size <= streamed.length(); size++) {
      StringBuilder shown = new StringBuilder();
      ThoughtFilter filter =
          new ThoughtFilter(
              new CallObserver() {
                @Override
                public void attempting() {
                  shown.setLength(0);
                }

                @Override
                public void text(String piece) {
                  shown.append(piece);
                  if (opensInThought || streamed.contains("<think")) {
                    assertThat("Ship it.").startsWith(shown);
                  }
                }
              },
              opensInThought);
      for (int start = 0; start < streamed.length(); start += size) {
        filter.accept(StringUtils.mid(streamed, start, size));
      }
      assertThat(shown).hasToString("Ship it.");
    }
  }
}
