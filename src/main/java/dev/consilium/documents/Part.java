package dev.consilium.documents;

import java.awt.Insets;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationship;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.apache.poi.openxml4j.opc.TargetMode;

/** One file inside an Office package. Nothing that it links to outside the package is opened. */
record Part(PackagePart part, Extract extract) {
  private static final int MOST_PICTURE_BYTES = 50 << 20;

  Xml xml() {
    return xml("", _ -> {});
  }

  Xml xml(String streamed, Consumer<Xml> each) {
    try (InputStream in = part.getInputStream()) {
      return Xml.read(in, extract, streamed, each);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The words that stand for the picture with this relationship. */
  String picture(String id, Insets crop, String description) {
    Optional<Part> picture = find(id);
    if (picture.isEmpty()) {
      return extract.gap("linked picture", description);
    }
    try (InputStream in = picture.get().part.getInputStream()) {
      return extract.picture(in.readNBytes(MOST_PICTURE_BYTES), crop, description);
    } catch (IOException _) {
      return extract.gap("damaged picture", description);
    }
  }

  Optional<Part> find(String id) {
    return relationship(id).flatMap(this::target);
  }

  /** For a slide or a sheet, without which the file is damaged. */
  Part get(String id) {
    return find(id).orElseThrow(() -> new IllegalArgumentException("a part of it is missing"));
  }

  /** Where a link leads, or empty. */
  String address(String id) {
    return relationship(id).map(link -> link.getTargetURI().toString()).orElse("");
  }

  private Optional<PackageRelationship> relationship(String id) {
    return id.isEmpty() || !part.hasRelationships()
        ? Optional.empty()
        : Optional.ofNullable(part.getRelationship(id));
  }

  /** Those whose relationship's type ends in this word. */
  Stream<Part> related(String type) {
    try {
      return StreamSupport.stream(part.getRelationships().spliterator(), false)
          .filter(each -> each.getRelationshipType().endsWith("/" + type))
          .flatMap(each -> target(each).stream());
    } catch (InvalidFormatException e) {
      throw new IllegalArgumentException(e);
    }
  }

  Xml relatedXml(String type) {
    return related(type).findFirst().map(Part::xml).orElse(Xml.NONE);
  }

  private Optional<Part> target(PackageRelationship relationship) {
    try {
      return relationship.getTargetMode() == TargetMode.EXTERNAL
          ? Optional.empty()
          : Optional.ofNullable(
                  part.getPackage()
                      .getPart(PackagingURIHelper.createPartName(relationship.getTargetURI())))
              .map(found -> new Part(found, extract));
    } catch (InvalidFormatException _) {
      // Such as a target of "NULL", which Word writes for a picture that it has lost.
      return Optional.empty();
    }
  }
}
