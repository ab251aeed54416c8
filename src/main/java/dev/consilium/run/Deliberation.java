package dev.consilium.run;

import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The decision rules: which rounds exist, whether there is consensus, and which solution wins. */
public final class Deliberation {
  public static final int ANSWER_PARTS = 3;

  private final RunState run;
  private final List<Round> rounds = new ArrayList<>();

  Deliberation(RunState run) {
    this.run = run;
    Round round = round(1, null);
    rounds.add(round);
    while (round.number() < run.mostRounds()
        && (run.passes().rounds() > 0 || round.rulesOut(run.spec().threshold()))) {
      round = round(round.number() + 1, round);
      rounds.add(round);
    }
  }

  private Round round(int number, @Nullable Round before) {
    List<String> seats =
        run.spec().seats().stream()
            .map(Seat::letter)
            .filter(
                seat ->
                    !run.lost().containsKey(run.analysisKey(seat))
                        && run.passes().joinedIn(seat) <= number)
            .toList();
    Set<String> kept = new HashSet<>();
    Set<String> awaited = new HashSet<>();
    List<Ballot> ballots = new ArrayList<>();
    for (String solution : seats) {
      List<Ballot> earlier =
          before == null || run.passes().wasAskedFor(number) ? List.of() : before.on(solution);
      if (!earlier.isEmpty() && earlier.stream().allMatch(ballot -> ballot.is(Verdict.APPROVE))) {
        kept.add(solution);
        ballots.addAll(earlier);
        continue;
      }
      if (earlier.stream().anyMatch(Ballot::isPending)) {
        awaited.add(solution);
      }
      for (String voter : seats) {
        if (!voter.equals(solution)) {
          CallKey call = run.key(number, Step.VOTE, voter, solution);
          boolean lost = run.lost().containsKey(call);
          // An objection stands until a vote that can be read replaces it.
          Reply.Vote vote =
              run.reply(call, Reply.Vote.class)
                  .filter(
                      cast -> run.isFinished(call) || (lost && cast.verdict() == Verdict.OBJECT))
                  .orElse(null);
          ballots.add(new Ballot(call, vote, lost && vote == null));
        }
      }
    }
    return new Round(number, seats, kept, awaited, ballots);
  }

  /** The rounds that have opened. One opens as soon as the votes in hand rule out consensus. */
  public List<Round> rounds() {
    return Collections.unmodifiableList(rounds);
  }

  public Round lastRound() {
    return rounds.getLast();
  }

  /** Whether the voting is over. */
  public boolean isDecided() {
    return lastRound().seats().size() >= 2 && lastRound().isComplete();
  }

  public boolean hasConsensus() {
    return lastRound().hasConsensus(run.spec().threshold());
  }

  public CallKey resolutionKey() {
    return run.key(lastRound().number(), Step.RESOLUTION, CallKey.CHAIR, "");
  }

  /** Written in parallel. The first alone recommends; the others only describe the record. */
  public List<CallKey> answerKeys() {
    return IntStream.rangeClosed(1, ANSWER_PARTS)
        .mapToObj(
            part ->
                new CallKey(
                    run.passes().current(),
                    lastRound().number(),
                    Step.SYNTHESIS,
                    CallKey.CHAIR,
                    "",
                    part))
        .toList();
  }

  public Optional<Reply.Resolution> resolution() {
    return run.reply(resolutionKey(), Reply.Resolution.class);
  }

  /** The solution that the answer builds on, once that is known. */
  public Optional<String> chosen() {
    if (!isDecided()) {
      return Optional.empty();
    }
    if (!hasConsensus()) {
      return resolution().map(Reply.Resolution::choice);
    }
    return lastRound().seats().stream()
        .min(
            Comparator.<String, Score>comparing(lastRound()::score)
                .reversed()
                .thenComparingLong(s -> run.findings().on(s).stream().filter(Finding::open).count())
                .thenComparing(Comparator.naturalOrder()));
  }

  /**
   * The answer's Markdown, once the recommendation is written and the other parts are or never will
   * be.
   */
  public Optional<String> answer() {
    List<String> parts =
        answerKeys().stream()
            .flatMap(key -> run.reply(key, Reply.Prose.class).stream())
            .map(prose -> Markdown.closed(prose.text()))
            .toList();
    return run.replies().containsKey(answerKeys().getFirst())
            && answerKeys().stream().allMatch(run::isSettled)
        ? Optional.of(String.join("\n\n", parts))
        : Optional.empty();
  }
}
