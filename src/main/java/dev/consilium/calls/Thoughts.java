package dev.consilium.calls;

import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/**
 * Takes out the reasoning that some servers leave in a reply. An answer can also be about these
 * tags, so one counts only where a thought would stand.
 */
final class Thoughts {
  private static final Pattern FENCE_OR_TAG =
      Pattern.compile(
          "(?im)^[ \\t]*+(?<fence>```|~~~)|<(?<closes>/?)(?<name>think|thinking|thought|reasoning)>");

  private final String reply;
  private final StringBuilder kept = new StringBuilder();
  private final Set<String> neverClosed = new HashSet<>();
  private boolean hasBegun;
  private boolean inFence;

  /** The end of the last line that spoke of an opening tag. */
  private int mentionEnd = -1;

  private Thoughts(String reply) {
    this.reply = reply;
  }

  /** Throws a {@link ModelFailure} if there is nothing else. */
  static String removedFrom(String reply) {
    String text = new Thoughts(reply).remove().strip();
    if (text.isEmpty()) {
      throw new ModelFailure(
          Fault.UNREADABLE,
          "The model sent its thoughts and no reply. Try again, or use another model.");
    }
    return text;
  }

  private String remove() {
    Matcher mark = FENCE_OR_TAG.matcher(reply);
    int from = 0;
    while (mark.find(from)) {
      keep(from, mark.start());
      inFence ^= mark.group("fence") != null;
      if (inFence || mark.group("fence") != null) {
        from = keep(mark.start(), mark.end());
      } else {
        from = mark.group("closes").isEmpty() ? opening(mark) : closing(mark);
      }
    }
    var _ = keep(from, reply.length());
    return kept.toString();
  }

  private int keep(int start, int end) {
    String text = reply.substring(start, end);
    kept.append(text);
    hasBegun |= !text.isBlank();
    return end;
  }

  /**
   * A thought opens the reply, or later stands on its own lines or follows an object. Returns where
   * to go on.
   */
  private int opening(Matcher tag) {
    String closing = "</" + tag.group("name").toLowerCase(Locale.ROOT) + ">";
    if (!hasBegun
        || (isThink(tag) && "\n}".contains(before(tag)) && !neverClosed.contains(closing))) {
      int end = Strings.CI.indexOf(reply, closing, tag.end());
      if (end >= 0 || !hasBegun) {
        return end < 0 ? reply.length() : end + closing.length();
      }
      neverClosed.add(closing);
    }
    if (tag.start() > mentionEnd) {
      int lineEnd = reply.indexOf('\n', tag.end());
      mentionEnd = lineEnd < 0 ? reply.length() : lineEnd;
    }
    return keep(tag.start(), tag.end());
  }

  /**
   * Where a chat template opened the thought, it ends after a line, a sentence or an object, and
   * all before is part of it.
   */
  private int closing(Matcher tag) {
    boolean endsThought = "\n}.!?。".contains(before(tag)) || reply.startsWith("{", tag.end());
    if (!isThink(tag) || !endsThought || tag.start() < mentionEnd) {
      return keep(tag.start(), tag.end());
    }
    kept.setLength(0);
    hasBegun = false;
    return tag.end();
  }

  /** The other names are also ordinary words in XML and prompts. */
  private static boolean isThink(Matcher tag) {
    return Strings.CI.startsWith(tag.group("name"), "think");
  }

  private String before(Matcher tag) {
    return reply.substring(Math.max(0, tag.start() - 1), tag.start());
  }
}
