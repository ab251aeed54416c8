package dev.consilium.panel.steps;

import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Ballot;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Round;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.support.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A solution is a seat's analysis and its amendments. */
public final class Solutions {
  public static final CallKey FIRST_TAKE = new CallKey(1, 1, "draft", CallKey.CHAIR, "", 1);

  private static final int LONGEST_POSITION = 400;

  private Solutions() {}

  public static CallKey analysisKey(String seat) {
    return new CallKey(1, 1, Steps.ANALYSIS.name(), seat, "", 1);
  }

  public static Optional<String> analysis(PanelState run, String seat) {
    return run.reply(analysisKey(seat), Reply.Prose.class).map(Reply.Prose::text);
  }

  /** An analysis opens with its position. */
  public static Optional<String> firstPosition(PanelState run, String seat) {
    return analysis(run, seat).map(Solutions::opening);
  }

  /** The first paragraph, as plain text. */
  public static String opening(String markdown) {
    String paragraph =
        markdown
            .lines()
            .dropWhile(line -> line.isBlank() || line.startsWith("#"))
            .takeWhile(line -> !line.isBlank())
            .collect(joining(" "));
    return Words.excerpt(paragraph.replaceAll("\\*\\*|`", ""), LONGEST_POSITION);
  }

  /** The same as the first, for an expert that never amended. */
  public static Optional<String> lastPosition(PanelState run, String seat) {
    return run.deliberation().rounds().reversed().stream()
        .flatMap(
            round ->
                run
                    .reply(
                        run.key(round.number(), Steps.AMENDMENT, seat, ""), Reply.Amendment.class)
                    .stream())
        .map(Reply.Amendment::summary)
        .filter(summary -> !summary.isBlank())
        .findFirst()
        .or(() -> firstPosition(run, seat));
  }

  /** Every seat reviews the first take once, also one that joins in a later round. */
  public static Stream<CallKey> firstTakeReviews(PanelState run) {
    return Steps.DRAFT
        .calls(run)
        .filter(draft -> !run.lost().containsKey(draft))
        .flatMap(_ -> run.deliberation().lastRound().seats().stream())
        .map(seat -> run.key(1, Steps.REVIEW, seat, CallKey.CHAIR));
  }

  /** The amendments that a solution has, or is to have, by the end of {@code round}. */
  static Stream<CallKey> amendments(PanelState run, String seat, int round) {
    return run.deliberation().rounds().stream()
        .limit(round)
        .filter(each -> each.seats().contains(seat) && !each.kept().contains(seat))
        .map(each -> run.key(each.number(), Steps.AMENDMENT, seat, ""));
  }

  /** The calls that make up a solution at the end of {@code round}. */
  static Stream<CallKey> asOf(PanelState run, String seat, int round) {
    return Stream.concat(Stream.of(analysisKey(seat)), amendments(run, seat, round));
  }

  /** Those of every solution in {@code round}, as of the end of round {@code asOf}. */
  static Stream<CallKey> all(PanelState run, int round, int asOf) {
    return run.deliberation().round(round).seats().stream().flatMap(seat -> asOf(run, seat, asOf));
  }

  /** All that the chair weighs once the voting is over. */
  static Stream<CallKey> withVotes(PanelState run) {
    Round last = run.deliberation().lastRound();
    return Stream.concat(
        all(run, last.number(), last.number()), last.ballots().stream().map(Ballot::call));
  }

  /** A call of {@code step} by every seat on every other solution in play, round by round. */
  static Stream<CallKey> eachOnEachOther(PanelState run, Step step) {
    return run.deliberation().rounds().stream()
        .flatMap(
            round -> round.inPlay().stream().flatMap(solution -> on(run, round, step, solution)));
  }

  static Stream<CallKey> on(PanelState run, Round round, Step step, String solution) {
    return round.seats().stream()
        .filter(seat -> !seat.equals(solution))
        .map(seat -> run.key(round.number(), step, seat, solution));
  }

  /** Findings on a solution that has since been dropped are left out. */
  static Optional<PanelEvent.FindingsChanged> raising(
      PanelState run, CallKey source, List<Reply.Raised> raised, List<String> settled) {
    List<String> seats = run.deliberation().lastRound().seats();
    List<Finding> findings =
        run.findings()
            .numbering(
                source,
                raised.stream()
                    .filter(
                        each ->
                            seats.contains(each.solution())
                                || each.solution().equals(CallKey.CHAIR))
                    .toList());
    return findings.isEmpty() && settled.isEmpty()
        ? Optional.empty()
        : Optional.of(new PanelEvent.FindingsChanged(Instant.now(), findings, List.of(), settled));
  }
}
