package dev.consilium.panel.steps;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.consilium.experts.Expert;
import dev.consilium.panel.Ballot;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelDeliberation;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Verdict;
import dev.consilium.run.CallKey;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of the record that one call reads, as template values. It never names an author. */
final class PromptContext {
  private final PanelState run;
  private final CallKey call;
  private final int longestQuote;

  /** {@code longestQuote} bounds each quoted text in characters, for a model with little room. */
  PromptContext(PanelState run, CallKey call, int longestQuote) {
    this.run = run;
    this.call = call;
    this.longestQuote = longestQuote;
  }

  /** Models favour what they read first, so no solution always has that place. */
  Stream<String> rotated(int further) {
    List<String> letters = new ArrayList<>(run.deliberation().round(call.round()).seats());
    Collections.rotate(
        letters, Math.floorMod(run.spec().problem().hashCode(), 360) + call.round() + further);
    return letters.stream();
  }

  /** A solution as it stood at the end of {@code round}: its analysis plus its amendments. */
  Map<String, Object> solution(String letter, int round) {
    List<Map<String, String>> amendments =
        Solutions.amendments(run, letter, round)
            .flatMap(each -> run.reply(each, Reply.Amendment.class).stream())
            .map(amendment -> Map.of("changes", quote(changes(letter, amendment))))
            .toList();
    String analysis = anonymous(letter, Solutions.analysis(run, letter).orElseThrow());
    return Map.of("letter", letter, "analysis", quote(analysis), "amendments", amendments);
  }

  /** The first take as one more solution, with nothing to say whose it is. */
  Map<String, Object> firstTake() {
    return Map.of(
        "letter",
        Character.toString('A' + run.spec().seats().size()),
        "analysis",
        quote(run.deliberation().firstTake().orElseThrow()),
        "amendments",
        List.of());
  }

  String position(String seat) {
    return quote(Solutions.lastPosition(run, seat).orElseThrow());
  }

  /** What the experts proposed, argued and voted, for the chair. */
  Map<String, Object> panel() {
    PanelDeliberation deliberation = run.deliberation();
    List<Map<String, String>> ratings =
        Steps.RATE.options(run).stream()
            .flatMap(option -> option.ratings().values().stream())
            .limit(mostItems())
            .map(
                each ->
                    Map.of(
                        "option",
                        each.option(),
                        "verdict",
                        each.verdict().name(),
                        "reason",
                        quote(each.reason())))
            .toList();
    return Map.of(
        "early",
        false,
        "solutions",
        rotated(1).map(letter -> solution(letter, call.round())).toList(),
        "votes",
        votes(),
        "cases",
        cases(),
        "ratings",
        ratings,
        "ruling",
        deliberation
            .resolution()
            .map(ruling -> "Solution " + ruling.choice() + ". " + quote(ruling.reason()))
            .orElse(""));
  }

  List<Map<String, String>> cases() {
    return Steps.CHALLENGE.argued(run).entrySet().stream()
        .map(
            each ->
                Map.of(
                    "option",
                    each.getKey().option(),
                    "text",
                    quote(anonymous(each.getKey().call().speaker(), each.getValue()))))
        .toList();
  }

  List<Map<String, String>> said() {
    return Conversation.before(run, call, this::quote);
  }

  /** What those who signed off the present answer with concerns said. An objection is a finding. */
  List<String> reservations() {
    return Steps.SIGNOFF
        .on(run, run.deliberation().edition())
        .flatMap(each -> run.reply(each, Reply.Vote.class).stream())
        .filter(vote -> vote.verdict() == Verdict.CONCERNS)
        .map(vote -> quote(vote.reason()))
        .toList();
  }

  /** How long a list may be, for a model with little room. */
  int mostItems() {
    return Math.max(4, longestQuote / 50);
  }

  private String changes(String author, Reply.Amendment amendment) {
    // One change can answer several findings.
    Stream<String> accepted =
        amendment.responses().stream()
            .filter(Reply.Response::agreed)
            .collect(
                Collectors.groupingBy(
                    Reply.Response::text,
                    LinkedHashMap::new,
                    Collectors.mapping(Reply.Response::finding, joining(", "))))
            .entrySet()
            .stream()
            .map(change -> "- [" + change.getValue() + "] " + change.getKey());
    return anonymous(
        author, Stream.concat(Stream.of(amendment.summary()), accepted).collect(joining("\n")));
  }

  List<Map<String, Object>> findings(Predicate<Finding> wanted) {
    return findings(wanted, Finding::response);
  }

  private List<Map<String, Object>> findings(
      Predicate<Finding> wanted, Function<Finding, Reply.@Nullable Response> response) {
    return run.findings().all().stream()
        .filter(wanted)
        .sorted(comparing(Finding::severity).reversed())
        .limit(mostItems())
        .map(finding -> finding(finding, response.apply(finding)))
        .toList();
  }

  /** One finding can be on several solutions. */
  List<String> texts(Stream<Finding> findings) {
    return findings.map(this::text).distinct().toList();
  }

  private String text(Finding finding) {
    return quote(anonymous(finding.raisedBy(), finding.text()));
  }

  /** Without the replies that accept them, which only say the same again. */
  List<Map<String, Object>> findingsAsRaised(Predicate<Finding> wanted) {
    return findings(wanted, f -> f.isAccepted() ? null : f.response());
  }

  private Map<String, Object> finding(Finding finding, Reply.@Nullable Response response) {
    return Map.of(
        "id",
        finding.id(),
        "on",
        finding.isOnChair() ? "draft" : finding.target(),
        "severity",
        Words.lower(finding.severity()),
        "text",
        text(finding),
        "stance",
        response == null ? "" : response.agreed() ? "accepted" : "declined",
        "response",
        response == null ? "" : quote(anonymous(finding.target(), response.text())));
  }

  /** Approvals add nothing that the solutions do not already say. */
  List<Map<String, String>> votes() {
    List<Map<String, String>> votes = new ArrayList<>();
    for (Ballot ballot : run.deliberation().lastRound().ballots()) {
      Reply.Vote vote = ballot.vote();
      if (vote != null && vote.verdict() != Verdict.APPROVE && votes.size() < mostItems()) {
        votes.add(
            Map.of(
                "on", ballot.solution(),
                "verdict", vote.verdict().name(),
                "reason", quote(anonymous(ballot.voter(), vote.reason()))));
      }
    }
    return votes;
  }

  /** Models introduce themselves even when told not to. */
  private String anonymous(String speaker, String text) {
    if (speaker.equals(CallKey.CHAIR)) {
      return text;
    }
    Expert expert = run.spec().seat(speaker).expert();
    String lower = text.toLowerCase(Locale.ROOT);
    if (!lower.contains(expert.title().toLowerCase(Locale.ROOT))
        && !lower.contains(expert.id().toLowerCase(Locale.ROOT))) {
      return text;
    }
    String names = Pattern.quote(expert.title()) + "|" + Pattern.quote(expert.id());
    return text.replaceAll(
        "(?im)(?<=\\bas an? |\\bas the |\\bam an? |\\bam the |^#{1,3} )(" + names + ")\\b",
        "engineer");
  }

  /** Reviewers see what code made of each citation. */
  String quote(String original) {
    return Words.abridged(run.citations().marked(original), longestQuote);
  }
}
