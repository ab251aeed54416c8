package dev.consilium.guard;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A name, and how strongly it suggests that its value is secret, by {@code names.yaml}.
 *
 * @param words in lower case, with _ between them
 */
record Name(String words, Strength strength) {
  enum Strength {
    NEVER,
    SURE,
    TOKEN,
    LIKELY,
    RANDOM
  }

  static final JsonNode RULES = Rules.read("names.yaml");

  /** For a place that can hold nothing but a password. */
  static final Name CERTAIN = new Name("", Strength.SURE);

  private static final Regex BREAK =
      new Regex("(?<=[a-z\\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|[\\W_]++");
  private static final Regex SUFFIX = Regex.of("", RULES.required("suffix"), "$");
  private static final Regex ACTION = Regex.of(RULES.required("action"));
  private static final List<Map.Entry<Strength, Regex>> ENDINGS =
      Stream.of(Strength.values()).map(strength -> Map.entry(strength, ending(strength))).toList();

  private static Regex ending(Strength strength) {
    // PGPASSWORD is a secret by its last letters, but only whole words may exempt a name.
    String start = strength == Strength.NEVER ? "(?<![^_])" : "";
    return Regex.of(start, RULES.required(strength.name().toLowerCase(Locale.ROOT)), "$");
  }

  static Name of(String written) {
    String words = SUFFIX.matcher(split(written)).replaceFirst("");
    for (Map.Entry<Strength, Regex> ending : ENDINGS) {
      if (ending.getValue().isIn(words)) {
        Name name = new Name(words, ending.getKey());
        return ACTION.isIn(words) ? name.weakened() : name;
      }
    }
    return new Name(words, Strength.NEVER);
  }

  private static String split(String written) {
    return BREAK.matcher(written).replaceAll("_").toLowerCase(Locale.ROOT);
  }

  Name weakened() {
    return strength == Strength.SURE || strength == Strength.TOKEN
        ? new Name(words, Strength.LIKELY)
        : this;
  }

  /** Whether a literal under this name is a secret. */
  boolean hides(String value, FileKind kind) {
    return strength != Strength.NEVER
        && fits(StringUtils.left(value, ScannedText.REACH), kind)
        && !Literals.isStandIn(value);
  }

  private boolean fits(String value, FileKind kind) {
    boolean configured = kind == FileKind.CONFIG || kind == FileKind.SHELL;
    return switch (kind == FileKind.MESSAGES ? Strength.RANDOM : strength) {
      case SURE -> configured || Literals.looksLikePassword(value) || !isLabel(value);
      case TOKEN -> Literals.looksLikePassword(value) || (configured && value.length() >= 8);
      case LIKELY -> Literals.looksLikePassword(value) || (words.endsWith("pin") && isPin(value));
      case RANDOM, NEVER -> Literals.isRandom(value);
    };
  }

  private static boolean isPin(String value) {
    return value.chars().allMatch(Character::isDigit);
  }

  /** As in {@code PASSWORD = "password"}, {@code "smtp.password"} or "Enter the password". */
  private boolean isLabel(String value) {
    if (words.isEmpty()) {
      return false;
    }
    String said = split(value).replace("_", "");
    String name = words.replace("_", "");
    String last = words.substring(words.lastIndexOf('_') + 1);
    boolean isCompound = !last.equals(words);
    return (name.endsWith(said) && !(isCompound && said.equals("secret")))
        || (isCompound && said.contains(name))
        || (said.contains(last) && (value.contains(".") || value.contains(" ")))
        || Literals.isMessage(value);
  }
}
