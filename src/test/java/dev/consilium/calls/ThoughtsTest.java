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
        "Do not shard.\n\n<thinking>Maybe shard.</thinking>",
        "<reasoning>Maybe shard.</reasoning> Do not shard.",
        "They ask about a <think> tag. Maybe shard.\n</think>\nDo not shard.",
        "Maybe shard.</think>Do not shard."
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
        "Split on \"</think>\" first.",
        "Do not ship. Strip up to '</think>' first.",
        "Ask for a <reasoning> XML block. Then parse it.",
        "Keep a List<Thought> per user. Never delete.",
        "Use this form:\n<reasoning>why</reasoning>\n<answer>what</answer>",
        "1. Send:\n    ```xml\n<think>why</think>\n    ```",
        "Open with:\n<think>\nand never close it."
      })
  void aReplyAboutThoseTagsIsLeftWhole(String reply) {
    assertThat(Thoughts.removedFrom(reply)).isEqualTo(reply);
  }
}
