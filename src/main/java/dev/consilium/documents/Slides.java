package dev.consilium.documents;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/**
 * A .pptx presentation: each slide's title, its shapes in reading order, its notes and comments.
 */
final class Slides {
  private final Set<String> footers = new HashSet<>();

  private Slides() {}

  static String read(Part main, Xml presentation) {
    Slides reader = new Slides();
    List<String> slides = new ArrayList<>();
    long length = 0;
    for (Xml id : presentation.at("sldIdLst").each("sldId").toList()) {
      slides.add(
          reader.slide(
              main.get(id.get("r:id")), presentation.number("firstSlideNum", 1) + slides.size()));
      length += slides.getLast().length();
      main.extract().requireRoomFor(length);
    }
    return Blocks.join(slides.stream());
  }

  private String slide(Part part, int number) {
    Xml slide = part.xml();
    if (!slide.get("show").isEmpty() && !slide.is("show")) {
      part.extract().leaveOut("hidden slide", "" + number);
      return "";
    }
    List<String> titles = new ArrayList<>();
    List<Xml> shapes = new ArrayList<>(List.of(slide.at("cSld", "bg")));
    for (Xml shape : slide.at("cSld", "spTree").children()) {
      switch (role(shape)) {
        case "title", "ctrTitle" -> titles.add(Drawing.of(part, shape));
        case "sldNum" -> {}
        case "ftr", "dt" -> {
          if (footers.add(shape.words())) {
            shapes.add(shape);
          }
        }
        default -> shapes.add(shape);
      }
    }
    return Blocks.join(
        Stream.of(
            Blocks.slide(number, String.join(" ", titles)),
            Drawing.of(part, new Xml("shapes", List.of(), shapes, "")),
            Blocks.labelled(
                "Speaker notes", Blocks.join(part.related("notesSlide").map(Slides::notes))),
            Blocks.labelled(
                "Comments", Blocks.join(part.related("comments").flatMap(Slides::comments)))));
  }

  private static String role(Xml shape) {
    return shape.at("nvSpPr", "nvPr", "ph").get("type");
  }

  private static String notes(Part page) {
    return Blocks.join(
        page.xml().all("sp").stream()
            .filter(shape -> Strings.CS.equalsAny(role(shape), "body", ""))
            .map(shape -> ShapeText.of(page, shape.at("txBody"), false)));
  }

  /** The newer kind stores its replies before itself. */
  private static Stream<String> comments(Part list) {
    return list.xml()
        .each("cm")
        .flatMap(
            comment ->
                Stream.concat(
                    Stream.of(
                        Blocks.item(
                            0, "-", comment.at("text").text() + comment.at("txBody").words())),
                    comment.all("reply").stream()
                        .map(reply -> Blocks.item(1, "-", reply.words()))));
  }
}
