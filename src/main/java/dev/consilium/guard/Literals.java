package dev.consilium.guard;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Base64;
import org.apache.commons.lang3.StringUtils;

/** Judges a value by its looks, with the lists in {@code values.yaml}. */
final class Literals {
  private static final JsonNode RULES = Rules.read("values.yaml");
  private static final Regex TEMPLATE = Regex.of(RULES.required("template"));
  private static final Regex PLACEHOLDER = Regex.of(RULES.required("placeholder"));
  private static final Regex EXPRESSION = Regex.of(RULES.required("expression"));
  private static final Regex TECHNICAL = Regex.of(RULES.required("technical"));
  private static final Regex VARIABLE = Regex.of(RULES.required("variable"));
  private static final Regex PROSE = Regex.of(RULES.required("prose"));
  private static final Regex MESSAGE = Regex.of(RULES.required("message"));

  private static final Regex ENCODED = new Regex("[\\w+/=%.:~-]++");
  private static final Regex HEX = new Regex("(?=.*\\d)(?=.*[a-fA-F])[\\da-fA-F-]{16,}+");
  private static final Regex DIGIT_AND_LETTER = new Regex("(?=\\D*+\\d)\\P{L}*+\\p{L}\\S*+");
  private static final Regex SYMBOL = new Regex("\\p{L}[!@#$%^&*]++\\p{L}|\\p{Lu}\\p{L}++[!#$%*]");
  private static final Regex REFERENCE = new Regex("\\$[a-zA-Z_]\\w*+(?:(?:->|[.\\[]).*)?");

  private Literals() {}

  /** Whether a value is a secret's stand-in: a template, a variable, a path, a type or a blank. */
  static boolean isStandIn(String value) {
    if (value.length() > ScannedText.REACH) {
      return TEMPLATE.isIn(value);
    }
    return TEMPLATE.isIn(value)
        || PLACEHOLDER.matches(value)
        || (REFERENCE.matches(value) && !hasOddDigits(value));
  }

  static boolean isExpression(String value) {
    return EXPRESSION.matches(value) && !isRandom(value);
  }

  static boolean isVariable(String word) {
    return VARIABLE.isIn(word) || TECHNICAL.isIn(word);
  }

  static boolean isProse(String value) {
    return value.indexOf(' ') > 0 && PROSE.isIn(value);
  }

  /** Other sentences may be passphrases. */
  static boolean isMessage(String value) {
    return isProse(value) && MESSAGE.isIn(value);
  }

  static boolean isCommonWord(String word) {
    return PROSE.isIn(word);
  }

  /** Whether a value is one word that neither a language nor a programmer would have. */
  static boolean looksLikePassword(String value) {
    return value.length() >= 6
        && value.indexOf(' ') < 0
        && (isRandom(value) || hasOddDigits(value) || SYMBOL.isIn(value));
  }

  private static boolean hasOddDigits(String value) {
    return DIGIT_AND_LETTER.matches(value)
        && TECHNICAL.matcher(value).replaceAll("").chars().anyMatch(Character::isDigit);
  }

  static boolean isRandom(String value) {
    return value.length() >= 16
        && ENCODED.matches(value)
        && (HEX.matches(value) || isJumbled(value));
  }

  /** Many words are valid Base64 too, but they decode to no text and are not random. */
  static boolean isBase64(String value) {
    return value.length() % 4 == 0
        && (value.endsWith("=")
            || (isRandom(value) && !HEX.matches(value))
            || (value.length() >= 8
                && StringUtils.isAsciiPrintable(
                    new String(Base64.getDecoder().decode(value), US_ASCII).strip())));
  }

  /**
   * Random text changes between small letters, capitals and digits at about four characters in ten,
   * and names in camel case at about two. A capital that starts a word is no change. Without digits
   * it changes less often, but has far more capitals than a name.
   */
  static boolean isJumbled(String value) {
    int changes = 0;
    for (int i = 1; i < value.length(); i++) {
      char before = value.charAt(i - 1);
      char c = value.charAt(i);
      if (Character.isLetterOrDigit(before)
          && Character.isLetterOrDigit(c)
          && Character.getType(before) != Character.getType(c)
          && !(Character.isUpperCase(before) && Character.isLowerCase(c))) {
        changes++;
      }
    }
    long capitals = value.chars().filter(Character::isUpperCase).count();
    long small = value.chars().filter(Character::isLowerCase).count();
    return changes * 4 >= value.length()
        || (changes > 2 && Math.min(capitals, small) * 10 >= value.length() * 3L);
  }
}
