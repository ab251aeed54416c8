package dev.consilium.room;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads what a message asks of the room. Code is only code: nothing in it mentions or passes. */
public final class Mentions {
  private static final Pattern CODE = Pattern.compile("(?s)```.*?(?:```|\\z)|`[^`\\n]*+`");
  // Lombok's @Data and Android's @Database are annotations, though two experts share their names.
  private static final Pattern MENTION =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}_@./])@(?!Data(?:base)?\\b)(?:agents/)?([\\p{L}\\p{M}\\p{N}_-]++)(?![/(])");
  private static final Pattern CODE_OR_MENTION = Pattern.compile(CODE + "|" + MENTION);
  private static final Pattern PASS = Pattern.compile("(?im)^[ \\t]*/pass[ \\t]*$");

  private Mentions() {}

  private static String prose(String text) {
    return CODE.matcher(text).replaceAll(" code ");
  }

  static List<String> names(String text) {
    return MENTION
        .matcher(prose(text))
        .results()
        .map(found -> ExpertCatalog.normalise(found.group(1)))
        .distinct()
        .toList();
  }

  /** The ids of the members that {@code text} mentions; {@code @Transactional} is nobody. */
  public static List<String> in(String text, List<Expert> members) {
    return names(text).stream()
        .flatMap(name -> ExpertCatalog.find(name, members).stream())
        .map(Expert::id)
        .distinct()
        .toList();
  }

  static boolean isPass(String reply) {
    return reply.strip().equals("`/pass`") || PASS.matcher(prose(reply)).find();
  }

  /**
   * What to type for {@code expert}: its label, unless that would wake another of {@code members}.
   */
  public static String of(Expert expert, List<Expert> members) {
    String label = ExpertCatalog.normalise(expert.label());
    boolean isOwn =
        ExpertCatalog.find(label, members).filter(expert::equals).isPresent()
            && !List.of("everyone", "jam").contains(label);
    return "@" + (isOwn ? label : expert.id()).replace('_', '-');
  }

  /** {@code text} with each mention of a member as a user would type it. Models write ids. */
  public static String shown(String text, List<Expert> members) {
    return CODE_OR_MENTION
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    Optional.ofNullable(found.group(1))
                        .filter(name -> name.contains("_"))
                        .flatMap(name -> ExpertCatalog.find(name, members))
                        .map(
                            expert ->
                                of(expert, members)
                                    + StringUtils.difference(
                                        StringUtils.stripEnd(found.group(), "_-"), found.group()))
                        .orElse(found.group())));
  }
}
