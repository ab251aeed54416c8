package dev.consilium.desktop.run;

import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Citation;
import dev.consilium.panel.Citations;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Answer;
import dev.consilium.panel.steps.Solutions;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Turns what a run's text refers to into links, and says what each one leads to. */
record References(PanelState run) {
  private static final Pattern CODE_OR_REFERENCE =
      Pattern.compile(
          "(?<code>(?s:(?<fence>`{3,}+|~{3,}+).*?\\k<fence>)|`[^`\\n]*+`)|(?<quotation>"
              + Citations.MARK
              + ")|(?:"
              + Answer.REFERENCES
              + ")(?!\\()");
  private static final String LINK = "run:";

  /** Code is left as it is. */
  String linked(String markdown) {
    return CODE_OR_REFERENCE
        .matcher(markdown)
        .replaceAll(found -> Matcher.quoteReplacement(linked(found)));
  }

  private String linked(MatchResult found) {
    String text = found.group();
    if (found.group("code") != null) {
      return text;
    }
    if (found.group("quotation") != null) {
      String style = text.contains("NOT FOUND") ? "**" : "";
      return "("
          + style
          + link(
              StringUtils.substringBetween(text, ": ", ")"),
              "Q" + StringUtils.substringBetween(text, " ", ":"))
          + style
          + ")";
    }
    return Arrays.stream(StringUtils.split(text, "[],; "))
        .map(id -> exists(id) ? link(id, id) : id)
        .collect(joining(", ", "\\[", "\\]"));
  }

  private static String link(String text, String id) {
    return "[" + text + "](" + LINK + id + ")";
  }

  private boolean exists(String id) {
    return run.findings().find(id).isPresent() || Solutions.analysis(run, id).isPresent();
  }

  private static Optional<String> idIn(String link) {
    return link.startsWith(LINK) ? Optional.of(link.substring(LINK.length())) : Optional.empty();
  }

  /** The quotation that {@code link} leads to, if it leads to one. */
  Optional<Citation> citation(String link) {
    return idIn(link)
        .filter(id -> id.matches("Q[1-9]\\d{0,4}"))
        .flatMap(
            id ->
                run.citations().all().stream()
                    .skip(Integer.parseInt(id.substring(1)) - 1L)
                    .findFirst());
  }

  Optional<Attachment> quotedIn(Citation citation) {
    return run.spec().material().attachments().stream()
        .filter(attachment -> attachment.name().equals(citation.file()))
        .findFirst();
  }

  /** The solution or finding that {@code link} leads to, if it leads to one. */
  Optional<Detail> detail(String link) {
    return idIn(link)
        .flatMap(
            id ->
                Solutions.analysis(run, id)
                    .map(_ -> Detail.ofSolution(run, id))
                    .or(() -> run.findings().find(id).map(finding -> Detail.of(run, finding))));
  }
}
