package dev.consilium.calls;

import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;

/** Some servers leave a reasoning model's thoughts in the text of its reply. */
final class Thoughts {
  private Thoughts() {}

  static String removedFrom(String reply) {
    String text = reply.replaceFirst("(?s)^\\s*<think>.*?</think>", "").strip();
    if (text.isEmpty()) {
      throw new ModelFailure(
          Fault.UNREADABLE,
          "The model sent its thoughts and no reply. Try again, or use another model.");
    }
    return text;
  }
}
