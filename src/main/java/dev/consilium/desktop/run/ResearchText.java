package dev.consilium.desktop.run;

import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Excerpt;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.Evidence;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Readings;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.CallText;
import dev.consilium.repository.Codebase;
import dev.consilium.repository.Lookup;
import dev.consilium.repository.Request;
import dev.consilium.run.CallKey;
import dev.consilium.seats.Seat;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Who has read what in a run's repository, and who is reading now, as Markdown that links to the
 * lines.
 */
record ResearchText(RunSnapshot snapshot) {
  private static final int FILES_NAMED = 4;
  private static final int MATCHES_NAMED = 8;

  /** Whether the panel looks into a repository, and is not simply sent all of it. */
  boolean hasLooks() {
    return run().spec().material().turns() > 0;
  }

  private PanelState run() {
    return snapshot.run();
  }

  /** The chair and then each expert, above what they all started from. */
  String ofAll() {
    return forEach(
        speaker ->
            Markdown.join(
                "### " + new CallText(run()).label(speaker), of(speaker), checksBy(speaker)));
  }

  /** As {@link #ofAll}, with only each one's latest look, so that all of them are in view. */
  String latest() {
    return forEach(this::latest);
  }

  private String forEach(UnaryOperator<String> text) {
    Stream<String> speakers =
        Stream.concat(Stream.of(CallKey.CHAIR), run().spec().seats().stream().map(Seat::letter))
            .filter(_ -> hasLooks());
    return Markdown.join(
        Markdown.join(speakers.map(text)),
        run().spec().material().repository().map(ResearchText::given).orElse(""));
  }

  private String latest(String speaker) {
    List<CallKey> turns = Steps.RESEARCH.turns(run(), speaker);
    Optional<Readings> last =
        turns.reversed().stream()
            .flatMap(turn -> run().reply(turn, Readings.class).stream())
            .filter(look -> !look.lookups().isEmpty())
            .findFirst();
    CallKey now = turns.getLast();
    String doing =
        run().isSettled(now)
            ? aside(Messages.get("research.done"))
            : StringUtils.firstNonEmpty(
                Words.line(snapshot.draft(now)),
                last.map(look -> Markdown.inline(look.summary())).orElse(""),
                aside(Messages.get("research.starting")));
    return "**"
        + new CallText(run()).label(speaker)
        + "** · "
        + doing
        + last.map(
                look ->
                    look.lookups().stream()
                        .map(ResearchText::ofLookup)
                        .collect(joining(" · ", "\n> ", "")))
            .orElse("");
  }

  /** One speaker's turns before it wrote, with the one in flight. */
  String of(String speaker) {
    String turns = Markdown.join(Steps.RESEARCH.turns(run(), speaker).stream().map(this::ofLook));
    return !turns.isEmpty()
        ? turns
        : aside(
            snapshot.isRunning()
                ? Messages.get("research.starting")
                : Messages.get("research.nothing"));
  }

  private String checksBy(String reviewer) {
    return Markdown.join(
        new Evidence(run())
            .looks().keySet().stream()
                .filter(look -> look.speaker().equals(reviewer) && !look.target().isEmpty())
                .map(
                    look ->
                        Markdown.join("**" + Messages.get("research.check") + "**", ofLook(look))));
  }

  String ofLook(CallKey look) {
    if (snapshot.isActive(look)) {
      return StringUtils.defaultIfEmpty(
          snapshot.draft(look),
          aside(
              look.part() == 1
                  ? Messages.get("research.starting")
                  : Messages.get("research.further")));
    }
    return run()
        .reply(look, Readings.class)
        .map(ResearchText::ofReadings)
        .orElseGet(() -> new CallText(run()).of(look));
  }

  private static String ofReadings(Readings readings) {
    String requests =
        readings.lookups().stream()
            .map(lookup -> "- " + ofLookup(lookup) + whyNothing(lookup))
            .collect(joining("\n"));
    return StringUtils.defaultIfEmpty(
        Markdown.join(Markdown.inline(readings.summary()), requests),
        aside(Messages.get("research.enough")));
  }

  private static String ofLookup(Lookup lookup) {
    Request request = lookup.request();
    List<Excerpt> found = lookup.excerpts();
    if (found.isEmpty() || request.action() == Request.Action.SEARCH) {
      return Markdown.inline(StringUtils.capitalize(request.describe()))
          + (found.isEmpty() ? "" : ": " + named(found, FILES_NAMED));
    }
    Excerpt read = found.getFirst();
    return Messages.get(
        "research.read",
        link(FileNames.last(read.file(), 2) + (read.isWhole() ? "" : ":" + read.range()), read));
  }

  /** A folder's listing is a remark too, and too long to repeat. */
  private static String whyNothing(Lookup lookup) {
    String remark = lookup.remark();
    boolean explains =
        lookup.excerpts().isEmpty()
            && lookup.request().action() != Request.Action.LIST
            && remark.lines().count() == 1;
    return explains ? " · " + aside(Words.excerpt(remark, 120)) : "";
  }

  private static String given(Codebase codebase) {
    return Markdown.join(
        "### " + Messages.get("research.given"),
        Markdown.inline(codebase.title() + ": " + codebase.summary() + "."),
        named(
            codebase.shared().stream()
                .filter(each -> !each.file().endsWith(Excerpt.BEFORE))
                .toList(),
            codebase.reach() == Codebase.Reach.MAP ? MATCHES_NAMED : Attachments.MOST_FILES));
  }

  /** A link to each of the first few files. */
  private static String named(List<Excerpt> excerpts, int most) {
    Map<String, List<Excerpt>> files = Excerpt.byFile(excerpts);
    String links =
        files.entrySet().stream()
            .limit(most)
            .map(
                file ->
                    link(
                        FileNames.shortest(file.getKey(), files.keySet()),
                        file.getValue().getFirst()))
            .collect(joining(", "));
    return files.size() > most ? Messages.get("research.more", links, files.size() - most) : links;
  }

  /** One line that stands for a speaker's turns once it has begun to write, and opens them. */
  String folded(String speaker) {
    long files =
        Steps.RESEARCH.turns(run(), speaker).stream()
            .flatMap(turn -> run().reply(turn, Readings.class).stream())
            .flatMap(Readings::excerpts)
            .map(Excerpt::file)
            .distinct()
            .count();
    return References.cite(
        files == 0
            ? Messages.get("research.foldedNone")
            : Messages.get("research.folded", Words.count(files, "file")),
        References.LOOKS + speaker,
        "cited");
  }

  private static String link(String text, Excerpt excerpt) {
    return "["
        + Markdown.inline(text)
        + "]("
        + References.to(new StoredLines.Place(excerpt.file(), excerpt.first()).id())
        + ")";
  }

  private static String aside(String text) {
    return "*" + Markdown.inline(text) + "*";
  }
}
