package dev.consilium.documents;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Counts out the numbers of a Word document's lists and headings, which the file does not store.
 */
final class Numbering {
  private static final int LEVELS = 9;
  private static final Pattern COUNTER = Pattern.compile("%([1-9])");

  private final Map<String, Xml> lists = new HashMap<>();
  private final Map<String, Xml> definitions = new HashMap<>();
  private final Map<String, Xml> byStyle = new HashMap<>();

  /** Lists of one definition count on from each other. */
  private final Map<String, Counters> counters = new HashMap<>();

  private final Set<String> begun = new HashSet<>();

  Numbering(Xml numbering) {
    numbering.each("num").forEach(list -> lists.put(list.get("numId"), list));
    numbering
        .each("abstractNum")
        .forEach(
            definition -> {
              definitions.put(definition.get("abstractNumId"), definition);
              if (definition.at("styleLink").exists()) {
                byStyle.put(definition.at("styleLink").val(), definition);
              }
            });
  }

  /** The next marker of this list at this level, such as "2.1" or "-"; empty if it is no list. */
  String next(String id, int depth) {
    Xml list = lists.getOrDefault(id, Xml.NONE);
    Xml own = definitions.getOrDefault(list.at("abstractNumId").val(), Xml.NONE);
    Xml definition = byStyle.getOrDefault(own.at("numStyleLink").val(), own);
    int level = Math.clamp(depth, 0, LEVELS - 1);
    Counters counts =
        counters.computeIfAbsent(definition.get("abstractNumId"), _ -> new Counters());
    Xml restart = atLevel(list, "lvlOverride", level).at("startOverride");
    if (begun.add(id + "/" + level) && restart.exists()) {
      counts.restart(level, restart.number("val", 1));
    }
    counts.count(
        level,
        each -> format(list, definition, each).at("start").number("val", 0),
        lower -> format(list, definition, lower).at("lvlRestart").number("val", LEVELS) > level);
    Xml format = format(list, definition, level);
    if (format.first("numFmt").val().equals("bullet")) {
      return "-";
    }
    return COUNTER
        .matcher(format.at("lvlText").val())
        .replaceAll(
            found -> {
              int counted = Integer.parseInt(found.group(1)) - 1;
              return written(
                  counts.at(counted),
                  format.at("isLgl").isOn()
                      ? "decimal"
                      : format(list, definition, counted).first("numFmt").val());
            });
  }

  private static Xml format(Xml list, Xml definition, int level) {
    Xml override = atLevel(list, "lvlOverride", level).at("lvl");
    return override.exists() ? override : atLevel(definition, "lvl", level);
  }

  private static Xml atLevel(Xml parent, String name, int level) {
    return parent
        .each(name)
        .filter(each -> each.number("ilvl", 0) == level)
        .findFirst()
        .orElse(Xml.NONE);
  }

  private static String written(int number, String format) {
    if (format.equals("none")) {
      return "";
    }
    return (format.equals("decimalZero") && number < 10 ? "0" : "")
        + Counters.written(number, Counters.FORMATS.indexOf(format));
  }
}
