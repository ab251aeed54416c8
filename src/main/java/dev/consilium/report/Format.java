package dev.consilium.report;

import java.util.Arrays;
import org.apache.commons.lang3.Strings;

/** The forms that a report can take. */
public enum Format {
  MARKDOWN("md"),
  HTML("html"),
  JSON("json"),
  /** An architecture decision record. */
  ADR("md"),
  /** One page that starts with the decision. */
  BRIEF("md");

  private final String extension;

  Format(String extension) {
    this.extension = extension;
  }

  public String extension() {
    return extension;
  }

  public static Format ofFile(String name) {
    return Arrays.stream(values())
        .filter(format -> Strings.CI.endsWith(name, "." + format.extension))
        .findFirst()
        .orElse(MARKDOWN);
  }
}
