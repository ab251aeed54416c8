package dev.consilium.guard;

import dev.consilium.settings.Settings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds credentials in what users write, so that they are never stored or sent. */
final class Secrets {

  private static final Pattern PRIVATE_KEY_START =
      Pattern.compile("-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----");

  /** Group 1 of each is the secret. Every repeat is bounded or possessive, so time stays linear. */
  private static final List<Pattern> SHAPES =
      Stream.of(
              "("
                  + PRIVATE_KEY_START
                  + "(?:[\\s\\S]{0,12000}?-----END [A-Z0-9 ]{0,40}-----|[\\w+/=\\s]*+))",
              "(?<![\\w-])(sk-(?=[\\w-]{0,200}\\d)[\\w-]{20,}+|[sr]k_live_\\w{16,}+|AIza[\\w-]{26,}+|A[KS]IA[A-Z0-9]{16}"
                  + "|gh[pousr]_\\w{30,}+|github_pat_\\w{30,}+|glpat-[\\w-]{20,}+|xox[abprs]-[\\w-]{10,}+|hf_[A-Za-z0-9]{30,}+"
                  + "|npm_[A-Za-z0-9]{30,}+|eyJ[\\w-]{8,}+\\.eyJ[\\w-]{8,}+\\.[\\w-]{8,}+)",
              // People leave a slash or an @ in a URL's password unescaped; a port and a path are
              // no password.
              "://[^\\s:/@]{0,100}+:(?![$<{*\\[]|\\d{1,5}[/?#])([^\\s\"',<>]{3,200})@",
              "://[^\\s:/@]{0,100}+:(?![$<{*\\[])([^\\s/@]{3,200}+)@",
              "(?i:passw(?:or)?d|pwd)[\"']? {0,20}+[=:] {0,3}+[\"']?+(?![$<{%*\\[])(?=[^\\s\"'&;,(]{0,200}\\d)([^\\s\"'&;,()]{6,200}+)(?!\\()",
              "client-key-data[\"']?: {0,3}[\"']?([A-Za-z0-9/+=]{40,}+)",
              "(?i:secret_?access_?key|AccountKey)[\"']?\\s{0,3}[=:]\\s{0,3}[\"']?([A-Za-z0-9/+=]{40,}+)")
          .map(Pattern::compile)
          .toList();

  private Secrets() {}

  /** {@code text} with the user's own keys, and anything shaped like a credential, masked. */
  public static String mask(String text, Settings settings) {
    String safe = settings.redact(text);
    for (Pattern shape : SHAPES) {
      safe =
          shape
              .matcher(safe)
              .replaceAll(
                  found -> {
                    int start = found.start(1) - found.start();
                    // Keeping its line breaks keeps the line numbers after it true.
                    String mask =
                        Settings.MASK + "\n".repeat(StringUtils.countMatches(found.group(1), '\n'));
                    return Matcher.quoteReplacement(
                        StringUtils.overlay(
                            found.group(), mask, start, start + found.group(1).length()));
                  });
    }
    return safe;
  }

  /** Whether a file is a private key, as opposed to mentioning one. */
  public static boolean isPrivateKey(String text) {
    String start = StringUtils.left(text, 12_000).strip();
    boolean wrapsAKey =
        start.startsWith("-----BEGIN")
            || start.startsWith("Bag Attributes")
            || start.contains("\"service_account\"");
    return start.startsWith("PuTTY-User-Key-File")
        || (wrapsAKey && PRIVATE_KEY_START.matcher(start).find());
  }
}
