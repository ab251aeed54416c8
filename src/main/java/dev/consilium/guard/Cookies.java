package dev.consilium.guard;

import java.util.regex.MatchResult;

/** Masks the cookies of a header that could sign someone in, and leaves preferences. */
final class Cookies {
  private static final Regex HEADER =
      new Regex(
          "(?i)cookie\\\\?[\"']?]?(?:: ?|(?:,| ?=>?) ?(?=[\"'`])|(?<=--cookie) )\\[?\\\\?[\"'`]?");
  private static final Regex PAIR =
      new Regex("([\\w.-]{1,80}+)=(?:\"(?=\\w))?([^\\s;,\"'`\\\\]*+)(?:\"?(; ?))?");
  private static final Regex ATTRIBUTE = new Regex("(?i)path|domain|expires|max-age|samesite");

  private Cookies() {}

  static void header(ScannedText page, int at) {
    int next = at < page.cookiesEnd ? -1 : page.end(HEADER, at);
    while (next >= 0) {
      MatchResult pair = page.match(PAIR, next);
      if (pair == null) {
        return;
      }
      if (isSecret(pair.group(1), pair.group(2), page.kind)) {
        page.mask(pair.start(2), pair.end(2));
      }
      page.cookiesEnd = pair.end();
      next = pair.group(3) == null ? -1 : pair.end();
    }
  }

  private static boolean isSecret(String cookie, String value, FileKind kind) {
    Name name = Name.of(cookie);
    // That a cookie is called one tells nothing.
    boolean isTelling = name.strength() != Name.Strength.NEVER && !name.words().endsWith("cookie");
    return !ATTRIBUTE.matches(cookie)
        && (isTelling ? Name.CERTAIN : Name.CERTAIN.weakened()).hides(value, kind);
  }
}
