package dev.consilium.panel;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.consilium.experts.Expert;
import dev.consilium.run.Ballot;
import dev.consilium.run.CallKey;
import dev.consilium.run.Deliberation;
import dev.consilium.run.Finding;
import dev.consilium.run.Findings;
import dev.consilium.run.Reply;
import dev.consilium.run.RunState;
import dev.consilium.run.Step;
import dev.consilium.run.Verdict;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The part of the record that one call reads, as template values. It never names an author. */
final class Dossier {
  private final RunState run;
  private final CallKey call;
  private final int longestQuote;

  /** {@code longestQuote} bounds each quoted text in characters, for a model with little room. */
  Dossier(RunState run, CallKey call, int longestQuote) {
    this.run = run;
    this.call = call;
    this.longestQuote = longestQuote;
  }

  Map<String, Object> values() {
    return switch (call.step()) {
      case ANALYSIS, SINGLE -> Map.of();
      case QUESTION ->
          Map.of(
              "solution", solution(call.speaker(), call.round()),
              "findings",
                  findings(
                      f ->
                          f.open()
                              && (f.target().equals(call.speaker())
                                  || f.raisedBy().equals(call.speaker()))),
              "answer", quote(run.deliberation().answer().orElse("")),
              "question", run.steering().asides().get(call.part() - 1).question());
      case REVIEW ->
          Map.of(
              "solution",
              solution(call.target(), call.round() - 1),
              "findings",
              findings(this::isMine));
      case META ->
          Map.of(
              "solutions", rotated().map(letter -> solution(letter, call.round() - 1)).toList(),
              "findings", findings(f -> f.open() && f.source().round() < call.round()));
      case AMENDMENT ->
          Map.of(
              "solution", solution(call.speaker(), call.round() - 1),
              "findings", findings(f -> isMine(f) && !f.isAccepted()),
              "unsettled", findings(f -> isMine(f) && f.isAccepted()));
      case VOTE ->
          Map.of(
              "solution", solution(call.target(), call.round()),
              "own", solution(call.speaker(), call.round()),
              "findings", findings(this::isMine));
      case RESOLUTION ->
          Map.of(
              "solutions", rotated().map(letter -> solution(letter, call.round())).toList(),
              "findings", findings(Finding::open),
              "votes", votes());
      case SYNTHESIS -> forAnswer();
    };
  }

  private Map<String, Object> forAnswer() {
    Deliberation deliberation = run.deliberation();
    String chosen = deliberation.chosen().orElseThrow();
    return Map.of(
        "solution",
        solution(chosen, call.round()),
        "solutions",
        rotated().filter(l -> !l.equals(chosen)).map(l -> solution(l, call.round())).toList(),
        "findings",
        findings(Finding::open),
        "votes",
        votes(),
        "ruling",
        deliberation.resolution().map(ruling -> quote(ruling.reason())).orElse(""),
        "recommends",
        call.part() == 1,
        "compares",
        call.part() == 2,
        "qualifies",
        call.part() == 3,
        "differ",
        deliberation.lastRound().positionsDiffer());
  }

  private boolean isMine(Finding finding) {
    return Findings.isForSpeaker(finding, call);
  }

  /** Models favour what they read first, so no solution always has that place. */
  private Stream<String> rotated() {
    List<String> letters =
        new ArrayList<>(run.deliberation().rounds().get(call.round() - 1).seats());
    Collections.rotate(
        letters,
        Math.floorMod(run.spec().problem().hashCode(), 360)
            + call.round()
            + (call.step() == Step.META ? 0 : 1));
    return letters.stream();
  }

  /** A solution as it stood at the end of {@code round}: its analysis plus its amendments. */
  private Map<String, Object> solution(String letter, int round) {
    List<Map<String, Object>> amendments = new ArrayList<>();
    for (int number = 1; number <= round; number++) {
      run.reply(run.key(number, Step.AMENDMENT, letter, ""), Reply.Amendment.class)
          .ifPresent(
              amendment -> amendments.add(Map.of("changes", quote(changes(letter, amendment)))));
    }
    String analysis = anonymous(letter, run.analysis(letter).orElseThrow());
    return Map.of("letter", letter, "analysis", quote(analysis), "amendments", amendments);
  }

  private String changes(String author, Reply.Amendment amendment) {
    Stream<String> accepted =
        amendment.responses().stream()
            .filter(Reply.Response::agreed)
            .map(
                response ->
                    "- [%s, %s] %s"
                        .formatted(
                            response.finding(),
                            Words.lower(
                                run.findings().find(response.finding()).orElseThrow().severity()),
                            response.text()));
    return anonymous(
        author, Stream.concat(Stream.of(amendment.summary()), accepted).collect(joining("\n")));
  }

  private List<Map<String, Object>> findings(Predicate<Finding> wanted) {
    return run.findings().all().stream()
        .filter(wanted)
        .sorted(comparing(Finding::severity).reversed())
        .limit(Math.max(4, longestQuote / 50))
        .map(this::finding)
        .toList();
  }

  private Map<String, Object> finding(Finding finding) {
    Reply.Response response = finding.response();
    return Map.of(
        "id", finding.id(),
        "on", finding.target(),
        "severity", Words.lower(finding.severity()),
        "text", quote(anonymous(finding.raisedBy(), finding.text())),
        "stance", response == null ? "" : response.agreed() ? "accepted" : "rebutted",
        "response", response == null ? "" : quote(anonymous(finding.target(), response.text())));
  }

  /** Approvals add nothing that the solutions do not already say. */
  private List<Map<String, String>> votes() {
    List<Map<String, String>> votes = new ArrayList<>();
    for (Ballot ballot : run.deliberation().lastRound().ballots()) {
      Reply.Vote vote = ballot.vote();
      if (vote != null
          && vote.verdict() != Verdict.APPROVE
          && votes.size() < Math.max(4, longestQuote / 50)) {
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
    String names = Pattern.quote(expert.title()) + "|" + Pattern.quote(expert.id());
    return text.replaceAll(
        "(?im)(?<=\\bas an? |\\bas the |\\bam an? |\\bam the |^#{1,3} )(" + names + ")\\b",
        "engineer");
  }

  /** Reviewers see what code made of each citation. */
  private String quote(String original) {
    String text = run.citations().marked(original);
    if (text.length() <= longestQuote) {
      return text;
    }
    int end = Character.isLowSurrogate(text.charAt(longestQuote)) ? longestQuote - 1 : longestQuote;
    return text.substring(0, end) + " [abridged]";
  }
}
