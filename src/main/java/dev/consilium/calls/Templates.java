package dev.consilium.calls;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.consilium.support.Resources;
import java.io.StringReader;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Prompts, kept as Mustache resources. Every value is quoted so that it cannot open or close one of
 * the tags that frame a prompt.
 */
public final class Templates {
  private static final Pattern FRAME_TAG =
      Pattern.compile(
          // Code has List<Task>, which must stay as it is.
          "<(?!(?<=\\w<)[A-Z][a-z]++[>,])(?i)(?=\\s*/?\\s*(?:task|brief|problem|solution|own_solution|amendment|finding|reply|vote"
              + "|ruling|attachment|history|linked|transcript|message|fact|answer|draft|case|option|rating|question|change|was|now|position|lookup|standing_context|repo_\\w+)(?:[\\s>/]|$))");

  private final Class<?> owner;
  private final Mustache.Compiler compiler;
  private final Map<String, Template> compiled = new ConcurrentHashMap<>();

  /** Templates are the {@code .md} files in the package of {@code owner}. */
  public Templates(Class<?> owner) {
    this.owner = owner;
    compiler =
        Mustache.compiler()
            .withEscaper(Templates::quote)
            .emptyStringIsFalse(true)
            .withLoader(name -> new StringReader(Resources.text(owner, name + ".md")));
  }

  public String render(String name, Map<String, ?> values) {
    return compiled
        .computeIfAbsent(name, _ -> compiler.compile(Resources.text(owner, name + ".md")))
        .execute(values)
        .strip();
  }

  public static String quote(String text) {
    return FRAME_TAG.matcher(text).replaceAll("&lt;");
  }
}
