package dev.consilium.desktop.run;

import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Citation;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.seats.Seat;
import dev.consilium.support.Markdown;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Turns what a run's text refers to into links, and says what each one leads to. */
record References(PanelState run) {
  /** Starts the id of a speaker's looks into the repository. */
  static final String LOOKS = "looks/";

  private static final String CODE =
      "(?<code>(?s:(?<fence>`{3,}+|~{3,}+).*?\\k<fence>)|`[^`\\n]*+`)";
  private static final String IDS =
      "(?<![\\w\\]])\\[((?:F\\d{1,5}|[A-J])(?:[,;] ?(?:F\\d{1,5}|[A-J]|minor|major|blocking)){0,12})]|(?<=])\\[(F\\d{1,5}|[A-J])]";
  private static final String LINK = "run:";

  /** Code is left as it is. */
  String linked(String markdown) {
    Map<String, Integer> quotations = quotationsIn(markdown);
    String shown = quotations.keySet().stream().map(Pattern::quote).collect(joining("|"));
    return Pattern.compile(
            "%s|\\\\?(?<quotation>%s)|(?:%s)(?!\\()"
                .formatted(CODE, shown.isEmpty() ? "(?!)" : shown, IDS))
        .matcher(markdown)
        .replaceAll(found -> Matcher.quoteReplacement(linked(found, quotations)));
  }

  /** The index of each citation that {@code markdown} shows, by how it is spelt there. */
  private Map<String, Integer> quotationsIn(String markdown) {
    Map<String, Integer> indexes = new HashMap<>();
    List<Citation> all = run.citations().all();
    for (int i = 0; i < all.size(); i++) {
      String shown = run.citations().shown(all.get(i));
      for (String spelling : List.of(shown, Markdown.inline(shown))) {
        if (markdown.contains(spelling)) {
          indexes.putIfAbsent(spelling, i);
        }
      }
    }
    return indexes;
  }

  private String linked(MatchResult found, Map<String, Integer> quotations) {
    String text = found.group();
    if (found.group("code") != null) {
      return text;
    }
    Integer quotation = quotations.get(found.group("quotation"));
    if (quotation != null) {
      return "(" + quotation(run.citations().all().get(quotation), "Q" + (quotation + 1)) + ")";
    }
    return Arrays.stream(StringUtils.split(text, "[],; "))
        .map(id -> exists(id) ? link(id, id) : id)
        .collect(joining(", ", "\\[", "\\]"));
  }

  private String quotation(Citation citation, String id) {
    String name = shortName(citation.file());
    String words =
        citation.quotation().isEmpty() ? "" : ": “" + Markdown.inline(citation.quotation()) + "”";
    return switch (citation.check()) {
      case FOUND -> cite(citation.reference(name), id, "cited");
      case NOT_FOUND -> cite(Messages.get("citation.notFound", name), id, "failed") + words;
      case UNCHECKABLE ->
          Messages.get(
                  "citation.notChecked",
                  cite(citation.place() > 1 ? citation.reference(name) : name, id, "cited"))
              + words;
    };
  }

  /** Without its folders, but for those that tell it from another attached or cited file. */
  private String shortName(String file) {
    return FileNames.shortest(
        file,
        Stream.concat(
                run.spec().material().attachments().stream().map(Attachment::name),
                run.citations().all().stream().map(Citation::file))
            .toList());
  }

  private static String link(String text, String id) {
    return "[" + text + "](" + to(id) + ")";
  }

  static String cite(String text, String id, String look) {
    return "[" + Markdown.inline(text) + "](" + to(id) + " '" + look + "')";
  }

  /** The link to a finding, a solution or {@link Notes#CHALLENGE}. */
  static String to(String id) {
    return LINK + id;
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

  /** The lines of the repository that {@code link} leads to, if it leads to any. */
  static Optional<StoredLines.Place> place(String link) {
    return idIn(link).flatMap(StoredLines.Place::of);
  }

  /** The speaker whose looks {@code link} leads to, if it leads to any. */
  Optional<String> looks(String link) {
    return run.spec().seats().stream()
        .map(Seat::letter)
        .filter(seat -> link.equals(to(LOOKS + seat)))
        .findFirst();
  }

  /** Empty for a file of the repository, even if an attachment has its name. */
  Optional<Attachment> quotedIn(Citation citation) {
    return run.spec().material().attachments().stream()
        .filter(attachment -> citation.lastLine() == 0 && attachment.name().equals(citation.file()))
        .findFirst();
  }

  /** The solution, finding or case that {@code link} leads to, if it leads to one. */
  Optional<Detail> detail(String link) {
    return idIn(link)
        .flatMap(
            id ->
                Solutions.analysis(run, id)
                    .map(_ -> Detail.ofSolution(run, id))
                    .or(() -> run.findings().find(id).map(finding -> Detail.of(run, finding)))
                    .or(
                        () ->
                            Optional.of(id)
                                .filter(Notes.CHALLENGE::equals)
                                .map(_ -> Detail.ofCases(run))));
  }
}
