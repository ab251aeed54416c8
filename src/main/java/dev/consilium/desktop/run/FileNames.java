package dev.consilium.desktop.run;

import java.util.Collection;
import org.apache.commons.lang3.StringUtils;

/** Shortens paths, which would swamp the prose around them. */
final class FileNames {
  private FileNames() {}

  /** As little of the end of {@code path} as tells it from {@code others}, which may include it. */
  static String shortest(String path, Collection<String> others) {
    for (int parts = 1; ; parts++) {
      String end = last(path, parts);
      if (end.equals(path)
          || others.stream()
              .noneMatch(
                  other ->
                      !other.equals(path) && (other.equals(end) || other.endsWith("/" + end)))) {
        return end;
      }
    }
  }

  static String last(String path, int parts) {
    return path.substring(StringUtils.lastOrdinalIndexOf(path, "/", parts) + 1);
  }
}
