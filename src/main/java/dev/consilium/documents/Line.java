package dev.consilium.documents;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A paragraph's text, with the two kinds of formatting that change what it says. */
final class Line {
  private static final Pattern EXPONENT = Pattern.compile("[-+−]|[-+−]?(?:\\d[\\d.]*+|n)");

  private static final Pattern LINK_FIELD = Pattern.compile("HYPERLINK\\s+\"([^\"]+)\"");

  private final StringBuilder text = new StringBuilder();
  private boolean struck;
  private boolean raised;

  void add(String more) {
    add(more, false, false);
  }

  void add(String more, boolean strike, boolean raise) {
    if (more.isEmpty()) {
      return;
    }
    boolean exponent = raise && EXPONENT.matcher(more.strip()).matches();
    text.append(strike == struck ? "" : "~~").append(exponent && !raised ? "^" : "").append(more);
    struck = strike;
    raised = exponent;
  }

  /** Follows a link's words with where it leads, unless they say so. */
  void link(String address) {
    if (address.matches("(?i)https?://\\S+")
        && !toString().endsWith(StringUtils.stripEnd(address, "/"))
        && !toString().endsWith(address)) {
      add(" <" + address + ">");
    }
  }

  /** Uses up the instruction of a Word field that has just ended, which may be a link. */
  void endField(StringBuilder instruction) {
    LINK_FIELD.matcher(instruction).results().forEach(found -> link(found.group(1)));
    instruction.setLength(0);
  }

  @Override
  public String toString() {
    return (text + (struck ? "~~" : "")).stripTrailing();
  }
}
