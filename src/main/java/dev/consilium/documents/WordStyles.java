package dev.consilium.documents;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** A Word document's styles, from which a paragraph or a run inherits what it does not set. */
final class WordStyles {
  private static final int LONGEST_CHAIN = 20;
  private static final Pattern HEADING = Pattern.compile("(?i)heading ?([1-9])|title");

  private final Map<String, Xml> styles = new HashMap<>();

  WordStyles(Xml all) {
    all.each("style").forEach(style -> styles.put(style.get("styleId"), style));
  }

  /**
   * The property at {@code path}, of the element itself or else of the first of {@code ids} that
   * has it.
   */
  Xml property(Xml element, List<String> ids, String... path) {
    Xml found = element.at(path);
    for (String id : ids) {
      Xml style = styles.getOrDefault(id, Xml.NONE);
      for (int i = 0; i < LONGEST_CHAIN && style.exists() && !found.exists(); i++) {
        found = style.at(path);
        style = styles.getOrDefault(style.at("basedOn").val(), Xml.NONE);
      }
    }
    return found;
  }

  /** From 1, or 0 for a paragraph that is no heading. */
  int headingLevel(Xml paragraph, String id) {
    int outline = property(paragraph, List.of(id), "pPr", "outlineLvl").number("val", -1);
    if (outline >= 0) {
      return (outline + 1) % 10;
    }
    return headingLevel(
        StringUtils.defaultIfEmpty(styles.getOrDefault(id, Xml.NONE).at("name").val(), id));
  }

  /** Built-in styles are stored under their English names in every language. */
  static int headingLevel(String styleName) {
    Matcher heading = HEADING.matcher(styleName);
    return heading.matches() ? NumberUtils.toInt(heading.group(1), 1) : 0;
  }
}
