package dev.consilium.run;

import static java.util.stream.Collectors.joining;

import dev.consilium.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** How a run came out, in words that code chooses and no model can soften. */
public final class Outcome {
  private Outcome() {}

  /** Such as "Consensus, with 1 open objection". */
  public static String headline(RunState run) {
    if (run.status() == Status.FAILED || run.status() == Status.STOPPED) {
      return StringUtils.capitalize(Words.lower(run.status()));
    }
    Deliberation deliberation = run.deliberation();
    if (deliberation.chosen().isEmpty()) {
      return "In progress";
    }
    String decision =
        !deliberation.hasConsensus()
            ? "No consensus: resolved by the chair"
            : deliberation.lastRound().positionsDiffer()
                ? "Approved, but positions differ"
                : "Consensus";
    int objections = run.findings().objections().size();
    return decision
        + (objections == 0 ? "" : ", with " + Words.count(objections, "open objection"))
        + (run.isPartial() ? " (partial)" : "");
  }

  /** The score and what it does and does not mean. */
  public static String approval(RunState run) {
    Round round = run.deliberation().lastRound();
    return "Approval %s against a threshold of %s, from %s after %s.%s Approval measures agreement, not confidence."
        .formatted(
            round.score().percent(),
            Score.percent(run.spec().threshold()),
            Words.count(round.score().votes(), "vote"),
            Words.count(round.number(), "round"),
            round.isComplete() && !round.hasQuorum()
                ? " Too few votes were readable for a consensus."
                : "");
  }

  /** What was lost, a sentence for each call. */
  public static List<String> losses(RunState run) {
    return run.losses().stream()
        .map(call -> describe(run.spec(), call) + consequence(call) + run.lost().get(call))
        .toList();
  }

  /** The same, with each cause told once. */
  public static List<String> lossesByCause(RunState run) {
    return run.losses().stream()
        .collect(Collectors.groupingBy(run.lost()::get, LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(
            cause ->
                cause.getValue().stream()
                        .map(call -> describe(run.spec(), call) + consequence(call))
                        .collect(joining())
                    + cause.getKey())
        .toList();
  }

  private static String consequence(CallKey call) {
    return switch (call.step()) {
      case ANALYSIS -> " was lost, so the seat was dropped. ";
      case AMENDMENT -> " was lost, so the solution stood as it was. ";
      case VOTE -> " was lost, and counts as an abstention. ";
      default -> " was lost. ";
    };
  }

  /** Such as "Backend's review of Database". */
  public static String describe(RunSpec spec, CallKey call) {
    String speaker = call.isChair() ? "The chair" : spec.label(call.speaker());
    String work =
        switch (call.step()) {
          case REVIEW -> "review of " + spec.label(call.target());
          case VOTE -> "vote on " + spec.label(call.target());
          case META -> "meta review";
          case SYNTHESIS ->
              call.part() == 1 ? "recommendation" : "answer, part " + call.part() + ",";
          case QUESTION -> "reply to you";
          case SINGLE -> "single call";
          default -> Words.lower(call.step());
        };
    return speaker
        + "'s "
        + work
        + (call.round() > 1 && call.step().compareTo(Step.SYNTHESIS) < 0
            ? " in round " + call.round()
            : "");
  }

  /** Where a finding stands, such as "rebutted, open". */
  public static String fate(Finding finding) {
    String response =
        finding.response() == null ? "" : finding.isAccepted() ? "accepted, " : "rebutted, ";
    return response
        + (finding.open() ? "open" : finding.dismissal().isEmpty() ? "settled" : "dismissed");
  }
}
