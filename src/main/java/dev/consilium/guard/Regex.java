package dev.consilium.guard;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A regular expression that is compiled on first use, since most texts need few of the rules. */
final class Regex {
  private final String source;
  private volatile @Nullable Pattern compiled;

  Regex(String source) {
    this.source = source;
  }

  /** Any of a rule's alternatives, between {@code head} and {@code tail}. */
  static Regex of(String head, JsonNode rule, String tail) {
    String any =
        rule.isArray()
            ? rule.valueStream().map(each -> "(?:" + each.asText() + ")").collect(joining("|"))
            : rule.asText();
    return new Regex(head + "(?:" + any + ")" + tail);
  }

  static Regex of(JsonNode rule) {
    return of("", rule, "");
  }

  Matcher matcher(CharSequence text) {
    Pattern pattern = compiled;
    if (pattern == null) {
      pattern = Pattern.compile(source);
      compiled = pattern;
    }
    return pattern.matcher(text);
  }

  boolean matches(String text) {
    return matcher(text).matches();
  }

  boolean isIn(String text) {
    return matcher(text).find();
  }
}
