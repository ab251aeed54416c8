package dev.consilium.guard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.guard.Name.Strength;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;

/** Finds the value that follows a name such as {@code DB_PASSWORD}, by the links in the rules. */
final class NamedValues {
  private static final int LONGEST_NAME = 80;
  private static final int NAMES_KEPT = 2000;

  private record Link(Regex after, Regex before, String value, boolean weak, boolean sure) {
    static Link of(JsonNode rule) {
      return new Link(
          Regex.of(rule.required("after")),
          rule.has("unless")
              ? Regex.of("(?<!", rule.required("unless"), ")")
              : Regex.of("(?<=", rule.path("before"), ")"),
          rule.required("value").asText(),
          rule.path("weak").asBoolean(),
          rule.path("sure").asBoolean());
    }
  }

  private static final List<Link> LINKS =
      Name.RULES.required("links").valueStream().map(Link::of).toList();

  private static final Regex VALUE_FIRST = Regex.of(Name.RULES.required("valueFirst"));

  /** A log says the same few names many times. */
  private static final Map<String, Name> KNOWN = new ConcurrentHashMap<>();

  private NamedValues() {}

  static void at(ScannedText page, int keyword) {
    if (keyword < page.nameEnd) {
      return;
    }
    int start = keyword;
    while (start > keyword - LONGEST_NAME && isInName(page, start - 1)) {
      start--;
    }
    int end = keyword;
    while (isInName(page, end)) {
      end++;
    }
    page.nameEnd = end;
    while (page.charAt(start) == '-' || page.charAt(start) == '.') {
      start++;
    }
    if (end - start > 2 * LONGEST_NAME) {
      return;
    }
    if (KNOWN.size() > NAMES_KEPT) {
      KNOWN.clear();
    }
    Name name = KNOWN.computeIfAbsent(page.text.substring(start, end), Name::of);
    if (name.strength() != Strength.NEVER) {
      follow(page, inProse(page, start, name), start, end);
    }
  }

  /** A name and a value as two fields, of which the value's starts at {@code at}. */
  static void valueFirst(ScannedText page, int at) {
    MatchResult pair = page.match(VALUE_FIRST, at);
    if (pair != null) {
      new Value(page, Name.of(pair.group("name"))).assigned(at, pair.start("value"));
    }
  }

  /** "API key" and "access token" are names of two words. */
  private static Name inProse(ScannedText page, int start, Name name) {
    if (page.charAt(start - 1) != ' ' || name.strength() == Strength.SURE) {
      return name;
    }
    int from = start - 1;
    while (from > start - 16 && Character.isLetter(page.charAt(from - 1))) {
      from--;
    }
    Name longer = KNOWN.computeIfAbsent(page.text.substring(from, start) + name.words(), Name::of);
    return longer.strength() == Strength.SURE ? longer.weakened() : name;
  }

  private static boolean isInName(ScannedText page, int at) {
    char c = page.charAt(at);
    // The n of an escaped line break starts no name, and a method ends one.
    return (Character.isLetterOrDigit(c) && !(c == 'n' && page.charAt(at - 1) == '\\'))
        || c == '_'
        || c == '-'
        || (c == '.'
            && Character.isLetterOrDigit(page.charAt(at + 1))
            && !page.text.startsWith(".equals(", at));
  }

  private static void follow(ScannedText page, Name name, int start, int end) {
    for (Link link : LINKS) {
      int at = page.end(link.after, end);
      if (at >= 0 && page.has(link.before, start)) {
        Value value =
            new Value(page, link.sure ? Name.CERTAIN : link.weak ? name.weakened() : name);
        switch (link.value) {
          case "assigned" -> value.assigned(start, at);
          case "quoted" -> value.quoted(at);
          case "element" -> value.element(at);
          default -> value.word(at);
        }
        break;
      }
    }
    if (name.strength() != Strength.RANDOM) {
      Columns.table(page, name, start);
    }
  }
}
