package dev.consilium.calls;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps reasoning in tags out of a reply as it streams. {@link Thoughts} has the last word on the
 * whole.
 */
final class ThoughtFilter {
  private static final List<String> OPENINGS =
      List.of("<think>", "<thinking>", "<thought>", "<reasoning>");
  private static final Pattern CLOSING =
      Pattern.compile("(?i)</(?:think|thinking|thought|reasoning)>\\s*");
  private static final Pattern LONE_CLOSING = Pattern.compile("(?i)(?<=[\\n.!?。}])</think>\\s*");
  private static final int LONGEST_TAG = 13;

  private enum Part {
    START,
    THOUGHT,
    REPLY
  }

  private final CallObserver observer;
  private final StringBuilder held = new StringBuilder();
  private Part part;

  ThoughtFilter(CallObserver observer, boolean opensInThought) {
    this.observer = observer;
    part = opensInThought ? Part.THOUGHT : Part.START;
  }

  void accept(String piece) {
    held.append(piece);
    if (part == Part.START) {
      String start = held.toString().stripLeading().toLowerCase(Locale.ROOT);
      if (OPENINGS.stream().anyMatch(start::startsWith)) {
        part = Part.THOUGHT;
      } else if (OPENINGS.stream().noneMatch(tag -> tag.startsWith(start))) {
        part = Part.REPLY;
        reply(held.toString());
      }
    } else if (part == Part.REPLY) {
      reply(piece);
    }
    if (part == Part.THOUGHT) {
      thought();
    }
  }

  private void thought() {
    Matcher end = CLOSING.matcher(held);
    if (end.find()) {
      part = Part.START;
      restart(held.substring(end.end()));
    } else {
      observer.thinking();
      keepTail();
    }
  }

  /** Until a model is known to open in thought, only the closing tag shows that it did. */
  private void reply(String piece) {
    Matcher end = LONE_CLOSING.matcher(held);
    if (end.find()) {
      observer.attempting();
      restart(held.substring(end.end()));
    } else {
      observer.text(piece);
      keepTail();
    }
  }

  private void restart(String rest) {
    held.setLength(0);
    if (!rest.isEmpty()) {
      accept(rest);
    }
  }

  private void keepTail() {
    held.delete(0, Math.max(0, held.length() - LONGEST_TAG));
  }
}
