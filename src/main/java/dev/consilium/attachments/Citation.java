package dev.consilium.attachments;

import java.util.regex.Pattern;

/**
 * A model's reference to an attachment or to a repository's file, and what code found when it
 * looked.
 *
 * @param written the citation exactly as the model wrote it
 * @param place the page of a PDF or the line of a text file, from 1: the true one if it was found
 * @param lastLine where a cited range of a repository's file ends; otherwise 0
 */
public record Citation(
    String written,
    String file,
    String quotation,
    Check check,
    int place,
    boolean paged,
    int lastLine) {
  public Citation(
      String written, String file, String quotation, Check check, int place, boolean paged) {
    this(written, file, quotation, check, place, paged, 0);
  }

  /** A citation as a model is asked to write it, or as models commonly do. */
  public static final Pattern WRITTEN =
      Pattern.compile(
          // A path may have [id] in it, and a quotation ["key"].
          "\\[`?(?<file>(?:[^\\[\\]\\n\"“`]|(?<=/)\\[\\[?[\\w.-]{1,40}]]?(?=[/.])){1,200}?)`?"
              + "(?:(?:,? (?i:pp?\\.|pages?|lines?|l\\.) ?|:)(?<place>\\d{1,7})(?:[-–](?<last>\\d{1,7}))?)?"
              + "(?:[:,] ?[\"“](?<quote>(?>\\[\"[\\w .:/-]{1,60}\"]|[^\\n]){1,500}?)[\"”])?](?!\\()");

  public enum Check {
    FOUND,
    NOT_FOUND,
    /** It cites an image or a figure, or quotes nothing. */
    UNCHECKABLE
  }

  /** Such as "found on page 3". */
  public String verdict() {
    return switch (check) {
      case FOUND ->
          (paged ? "found on page " : "found at line ")
              + place
              + (lastLine > place ? " to " + lastLine : "");
      case NOT_FOUND -> "NOT FOUND";
      case UNCHECKABLE -> "cannot be checked";
    };
  }

  /** Such as "schema.sql:12" or "design.pdf, p. 3", with the file called {@code name}. */
  public String reference(String name) {
    return name + (paged ? ", p. " : ":") + place + (lastLine > place ? "-" + lastLine : "");
  }
}
