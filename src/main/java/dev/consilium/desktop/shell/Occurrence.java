package dev.consilium.desktop.shell;

import dev.consilium.report.Snippet;
import java.util.Optional;
import java.util.regex.Pattern;

/** Some words of a text, and how often it has them earlier, whatever the case. */
record Occurrence(String words, int number) {
  static Optional<Occurrence> of(Snippet match, String text) {
    return match
        .locate(text)
        .map(
            place -> {
              String words = text.substring(place.start(), place.end());
              return new Occurrence(
                  words,
                  (int) pattern(words).matcher(text).region(0, place.start()).results().count());
            });
  }

  static Pattern pattern(String words) {
    return Pattern.compile(
        words, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }
}
