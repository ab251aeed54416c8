package dev.consilium.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.WithProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThoughtsTest extends WithProvider {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<thinking>\nMaybe shard.\n</thinking>\n\nDo not shard.",
        "Maybe shard, it's \"big.\n</think>\nDo not shard.",
        "<think>Maybe `shard.</think><THINK>Or not.</THINK>Do not shard.",
        "Do not shard.\n\n<reasoning>Maybe shard.</reasoning>",
        "Do not <thinking>Maybe shard.</thinking>shard.",
        "Do not shard.\n<thought>Maybe shard"
      })
  void thoughtsNeverReachTheAnswer(String reply) {
    provider.on("turn", _ -> reply);

    assertThat(command("ask", "@database shard?", "--json").json().at("/responses/0/text").asText())
        .isEqualTo("Do not shard.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Strip `<think>` and `</think>` first.",
        "Split on the </think> tag, then parse.",
        "Each <think>...</think> block is billed.",
        "It sends this:\n\n```\n<think>\nx\n</think>\n```\n\nStrip it.",
        "Split on \"</think>\" first."
      })
  void aReplyAboutThoseTagsIsLeftWhole(String reply) {
    assertThat(Thoughts.removedFrom(reply)).isEqualTo(reply);
  }
}
