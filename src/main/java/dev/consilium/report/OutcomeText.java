package dev.consilium.report;

import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Round;
import dev.consilium.panel.Score;
import dev.consilium.panel.Verdict;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.run.Outcome;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A run's score, losses, calls and findings, in words. */
public final class OutcomeText {
  private static final int MOST_NAMED = 6;

  private OutcomeText() {}

  /** The score and what it does and does not mean. */
  public static String approval(PanelState run) {
    Round round = run.deliberation().lastRound();
    return "Approval %s against a threshold of %s, from %s after %s.%s Approval measures agreement, not confidence."
        .formatted(
            round.score().percent(),
            Score.percent(run.spec().threshold()),
            Words.count(round.score().votes(), "vote"),
            Words.count(round.number(), "round"),
            run.deliberation().lackedQuorum()
                ? " Too few votes were readable for a consensus."
                : "");
  }

  /** The line under the decision. */
  public static String summary(PanelState run) {
    return Stream.of(
            Outcome.headline(run),
            "approval "
                + run.deliberation().lastRound().score().percent()
                + (run.deliberation().lackedQuorum() ? ", from too few votes" : ""),
            StringUtils.uncapitalize(signOff(run)))
        .filter(part -> !part.isEmpty())
        .collect(joining(" · "));
  }

  /** Such as "Sign-off: 2 in favour, 1 with concerns"; empty if nobody has signed off. */
  public static String signOff(PanelState run) {
    String counted =
        tally(
            run.deliberation().lastRound().seats().stream()
                .flatMap(seat -> Steps.SIGNOFF.of(run, seat).stream())
                .map(Reply.Vote::verdict));
    return counted.isEmpty() ? "" : "Sign-off: " + counted;
  }

  static String tally(Stream<Verdict> verdicts) {
    return verdicts
        .collect(Collectors.groupingBy(verdict -> verdict, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(
            count ->
                count.getValue()
                    + switch (count.getKey()) {
                      case APPROVE -> " in favour";
                      case CONCERNS -> " with concerns";
                      case OBJECT -> " against";
                    })
        .collect(joining(", "));
  }

  /** What a finding is about: an expert's label, the first take or the answer. */
  public static String target(RunSpec spec, Finding finding) {
    return !finding.isOnChair()
        ? spec.label(finding.target())
        : Steps.SIGNOFF.is(finding.source()) ? "the answer" : "the first take";
  }

  /** What whoever raised an open objection to an earlier text made of the present answer. */
  static String recheck(PanelState run, Finding finding) {
    CallKey signOff = Steps.SIGNOFF.key(run, finding.raisedBy());
    if (!finding.isOnChair()
        || !finding.isObjection()
        || run.deliberation().answer().isEmpty()
        || finding.source().equals(signOff)) {
      return "";
    }
    boolean unmet =
        run.reply(signOff, Reply.Vote.class).stream()
            .flatMap(vote -> vote.responses().stream())
            .anyMatch(response -> response.finding().equals(finding.id()));
    return unmet ? "not met by the answer" : "not rechecked";
  }

  /** What was lost, a sentence for each call. */
  public static List<String> losses(PanelState run) {
    return run.losses().stream().map(call -> loss(run, call) + run.lost().get(call)).toList();
  }

  /** The same, with each cause told once. */
  public static List<String> lossesByCause(PanelState run) {
    return run.losses().stream()
        .collect(Collectors.groupingBy(run.lost()::get, LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(cause -> losses(run, cause.getValue()) + cause.getKey())
        .toList();
  }

  private static String losses(PanelState run, List<CallKey> calls) {
    if (calls.size() <= MOST_NAMED) {
      return calls.stream().map(call -> loss(run, call)).collect(joining());
    }
    Map<String, Long> counts =
        calls.stream()
            .collect(
                Collectors.groupingBy(
                    call -> run.step(call).noun(), LinkedHashMap::new, Collectors.counting()));
    return Words.count(calls.size(), "call")
        + " were lost ("
        + counts.entrySet().stream()
            .map(kind -> kind.getKey() + ": " + kind.getValue())
            .collect(joining(", "))
        + "). ";
  }

  private static String loss(PanelState run, CallKey call) {
    boolean stillObjects =
        run.deliberation().rounds().stream()
            .flatMap(round -> round.ballots().stream())
            .anyMatch(ballot -> ballot.call().equals(call) && ballot.is(Verdict.OBJECT));
    return describe(run.spec(), call)
        + " was lost"
        + (stillObjects ? ", so the earlier objection stands" : run.step(call).ifLost(run, call))
        + ". ";
  }

  /** Such as "Backend's review of Database". */
  public static String describe(RunSpec spec, CallKey call) {
    String speaker = call.isChair() ? "The chair" : spec.label(call.speaker());
    return speaker + "'s " + Steps.of(call).describe(spec, call);
  }

  /** Where a finding stands, such as "declined, open". */
  public static String fate(PanelState run, Finding finding) {
    if (!finding.dismissal().isEmpty()
        || !finding.isOnChair()
        || run.deliberation().answer().isEmpty()) {
      String response =
          finding.response() == null ? "" : finding.isAccepted() ? "accepted, " : "declined, ";
      return response
          + (finding.open() ? "open" : finding.dismissal().isEmpty() ? "settled" : "dismissed");
    }
    if (finding.isObjection()) {
      return StringUtils.defaultIfEmpty(recheck(run, finding), "open");
    }
    return !finding.open()
        ? "met"
        : Steps.NOTES.hasWeighedFindings(run) ? "led to no change" : "not rechecked";
  }
}
