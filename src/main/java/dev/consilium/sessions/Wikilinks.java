package dev.consilium.sessions;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Links such as {@code [[chat/consult-3]]} and {@code [[run-1a2b3c4d]]}. Other brackets are only
 * text.
 */
public final class Wikilinks {
  public static final Pattern LINK =
      Pattern.compile(
          "\\[\\[ ?((?:chat/)?consult-\\d{1,9}|run-[0-9a-f]{8}) ?(?:\\|[^\\]\\n]{0,100})?]]");

  private Wikilinks() {}

  public static List<String> in(String text) {
    return LINK.matcher(text).results().map(link -> id(link.group(1))).distinct().toList();
  }

  /** The stored id, however it was typed. */
  public static String id(String typed) {
    String bare = StringUtils.strip(typed, "[] \t");
    return bare.startsWith("consult-") ? Entry.ROOM_PREFIX + bare : bare;
  }
}
