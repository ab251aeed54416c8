package dev.consilium.calls;

import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Takes out the reasoning that some servers leave in the text of a reply. */
final class Thoughts {
  private static final String NAMES = "think|thinking|thought|reasoning";

  /** Code and quoted strings match first, so that a tag inside one is passed over. */
  private static final Pattern TAG_OR_QUOTATION =
      Pattern.compile(
          "(?ms)^ {0,3}```.*?^ {0,3}```|`[^`\\n]*+`|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|(?i:<(?<closes>/?)(?<name>"
              + NAMES
              + ")>)");

  /** A tag that a sentence speaks of follows a word, and the sentence goes on after it. */
  private static final Pattern MENTION =
      Pattern.compile("(?s)[\\p{L},] <[^>]+>(?: \\p{Ll}|[.,;:)…]).*");

  private Thoughts() {}

  /**
   * @throws ModelFailure if there is nothing else
   */
  static String removedFrom(String reply) {
    StringBuilder kept = new StringBuilder();
    Matcher tag = TAG_OR_QUOTATION.matcher(reply);
    boolean mentioned = false;
    int from = 0;
    while (tag.find(from)) {
      kept.append(reply, from, tag.start());
      from = tag.end();
      if (tag.group("name") == null) {
        kept.append(tag.group());
      } else if (isMention(reply, tag) || (mentioned && !tag.group("closes").isEmpty())) {
        mentioned = tag.group("closes").isEmpty();
        kept.append(tag.group());
      } else if (tag.group("closes").isEmpty()) {
        String closing = "</" + tag.group("name") + ">";
        int end = Strings.CI.indexOf(reply, closing, from);
        from = end < 0 ? reply.length() : end + closing.length();
      } else {
        // The chat template opened the thought, so all that came before is part of it.
        kept.setLength(0);
      }
    }
    String text = kept.append(reply, from, reply.length()).toString().strip();
    if (text.isEmpty()) {
      throw new ModelFailure(
          Fault.UNREADABLE,
          "The model sent its thoughts and no reply. Try again, or use another model.");
    }
    return text;
  }

  private static boolean isMention(String reply, Matcher tag) {
    return MENTION
        .matcher(StringUtils.substring(reply, Math.max(0, tag.start() - 2), tag.end() + 2))
        .matches();
  }
}
