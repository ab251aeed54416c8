package dev.consilium.documents;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.Strings;
import org.apache.poi.sl.usermodel.AutoNumberingScheme;

/** The paragraphs in a shape or in a cell of a slide's table. */
final class ShapeText {
  private static final int LEVELS = 9;

  private ShapeText() {}

  static String of(Part part, Xml body, boolean bulleted) {
    int[] counts = new int[LEVELS];
    List<String> lines = new ArrayList<>();
    for (Xml paragraph : body.each("p").toList()) {
      Line line = new Line();
      add(part, paragraph, line);
      String text = line.toString();
      if (text.isBlank()) {
        continue;
      }
      Xml format = paragraph.at("pPr");
      Xml numbered = format.at("buAutoNum");
      int level = Math.clamp(format.number("lvl", 0), 0, LEVELS - 1);
      Arrays.fill(counts, numbered.exists() ? level + 1 : level, LEVELS, 0);
      if (numbered.exists()) {
        lines.add(
            Blocks.item(
                level,
                marker(numbered.get("type"), numbered.number("startAt", 1) + counts[level]++),
                text));
      } else {
        boolean bullet =
            format.at("buChar").exists()
                || format.at("buBlip").exists()
                || (bulleted && !format.at("buNone").exists());
        lines.add(Blocks.item(level, bullet ? "-" : "", text));
      }
    }
    return Blocks.join(lines.stream());
  }

  private static String marker(String type, int number) {
    AutoNumberingScheme scheme =
        EnumUtils.getEnumIgnoreCase(
            AutoNumberingScheme.class, type, AutoNumberingScheme.arabicPeriod);
    return scheme.format(number);
  }

  private static void add(Part part, Xml parent, Line line) {
    for (Xml node : parent.content()) {
      switch (node.name()) {
        case "r", "fld" -> {
          Xml format = node.at("rPr");
          line.add(
              node.at("t").text(),
              Strings.CS.equalsAny(format.get("strike"), "sngStrike", "dblStrike"),
              format.get("baseline").matches("[1-9].*"));
          line.link(part.address(format.at("hlinkClick").get("r:id")));
        }
        case "br" -> line.add("\n");
        case "oMath" -> line.add(Equation.of(node));
        default -> add(part, node, line);
      }
    }
  }
}
