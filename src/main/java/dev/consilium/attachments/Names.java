package dev.consilium.attachments;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Names attachments by as much of the end of their paths as tells them apart, never by all. */
final class Names {
  private Names() {}

  /** {@code name} without what could break out of a prompt's frame. */
  static String safe(String name) {
    return name.replaceAll("[\\p{Cntrl}\"<>]", "_");
  }

  static List<Attachment> apart(List<Attachment> attachments) {
    List<Attachment> current = attachments;
    while (true) {
      List<Place> places = current.stream().map(Place::of).toList();
      List<Attachment> wider =
          places.stream()
              .map(
                  place ->
                      place.canWiden() && places.stream().anyMatch(place::yieldsTo)
                          ? place.widened()
                          : place.attachment())
              .toList();
      if (wider.equals(current)) {
        return numbered(current);
      }
      current = wider;
    }
  }

  /** What has no path to tell it apart, such as a second pipe, gets a number. */
  private static List<Attachment> numbered(List<Attachment> attachments) {
    Set<String> taken = new HashSet<>(attachments.stream().map(Attachment::name).toList());
    Set<String> seen = new HashSet<>();
    List<Attachment> result = new ArrayList<>();
    for (Attachment attachment : attachments) {
      String name = attachment.name();
      if (!seen.add(name)) {
        String stem = FilenameUtils.removeExtension(name);
        int number = 2;
        do {
          name = stem + "-" + number++ + attachment.name().substring(stem.length());
        } while (!taken.add(name));
      }
      result.add(attachment.named(name));
    }
    return result;
  }

  /**
   * An attachment's path, in parts.
   *
   * @param start the part at which its name begins
   */
  private record Place(Attachment attachment, List<String> parts, int start) {
    static Place of(Attachment attachment) {
      List<String> parts = List.of(StringUtils.split(attachment.source(), '/'));
      return new Place(
          attachment, parts, parts.size() - StringUtils.countMatches(attachment.name(), '/') - 1);
    }

    boolean canWiden() {
      return start > 1;
    }

    Attachment widened() {
      return attachment.named(safe(parts.get(start - 1)) + "/" + attachment.name());
    }

    /**
     * Whether the name starts like the other's but means another file or folder, or starts with a
     * folder that the other calls by a longer name.
     */
    boolean yieldsTo(Place other) {
      if (other.start < 0) {
        return false;
      }
      boolean shared =
          other.parts.size() > start
              && other.parts.subList(0, start + 1).equals(parts.subList(0, start + 1));
      return shared ? other.start < start : other.parts.get(other.start).equals(parts.get(start));
    }
  }
}
