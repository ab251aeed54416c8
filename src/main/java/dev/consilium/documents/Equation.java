package dev.consilium.documents;

import static java.util.stream.Collectors.joining;

/** An Office equation on one line, as a programmer would type it. */
final class Equation {
  private Equation() {}

  static String of(Xml node) {
    return switch (node.name()) {
      case "t" -> node.text();
      case "del", "moveFrom" -> "";
      case "f" -> grouped(node.at("num")) + "/" + grouped(node.at("den"));
      case "sup" -> marked("^", node);
      case "sub", "lim" -> marked("_", node);
      case "rad" ->
          (inside(node.at("deg")).isEmpty() ? "sqrt(" : "root(" + inside(node.at("deg")) + ", ")
              + inside(node.at("e"))
              + ")";
      case "d" ->
          sign(node.at("dPr", "begChr"), "(")
              + parts(node, "e", sign(node.at("dPr", "sepChr"), "|"))
              + sign(node.at("dPr", "endChr"), ")");
      case "nary" ->
          sign(node.at("naryPr", "chr"), "∫")
              + of(node.at("sub"))
              + of(node.at("sup"))
              + " "
              + grouped(node.at("e"));
      case "func" -> inside(node.at("fName")) + " " + inside(node.at("e"));
      case "acc" -> grouped(node.at("e")) + sign(node.at("accPr", "chr"), "\u0302");
      case "bar" -> "bar(" + inside(node.at("e")) + ")";
      case "m" -> parts(node, "mr", "; ");
      case "mr" -> parts(node, "e", ", ");
      case "eqArr" -> parts(node, "e", "; ");
      default -> inside(node);
    };
  }

  private static String inside(Xml node) {
    return node.children().stream().map(Equation::of).collect(joining());
  }

  private static String parts(Xml node, String name, String separator) {
    return node.each(name).map(Equation::of).collect(joining(separator));
  }

  private static String sign(Xml given, String usual) {
    return given.exists() ? given.val() : usual;
  }

  private static String marked(String mark, Xml node) {
    String text = grouped(node);
    return text.isEmpty() ? "" : mark + text;
  }

  private static String grouped(Xml node) {
    String text = inside(node);
    return text.matches("\\d*|.") ? text : "(" + text + ")";
  }
}
