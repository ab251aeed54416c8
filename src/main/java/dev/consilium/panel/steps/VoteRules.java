package dev.consilium.panel.steps;

import dev.consilium.panel.Ballot;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Round;
import dev.consilium.panel.Score;
import dev.consilium.panel.Verdict;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules of the vote: what counts, when another round opens, and who wins. */
record VoteRules(PanelState run) {
  /** The next decisions that the votes in hand allow. */
  List<PanelEvent> next() {
    if (run.deliberation().isDecided()) {
      return List.of();
    }
    return Stream.<Supplier<List<PanelEvent>>>of(
            this::count, this::keep, this::openRound, this::end)
        .map(Supplier::get)
        .filter(events -> !events.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private List<PanelEvent> count() {
    return run.deliberation().rounds().stream()
        .flatMap(round -> round.ballots().stream())
        .filter(ballot -> ballot.isPending() && run.isSettled(ballot.call()))
        .<PanelEvent>map(
            ballot -> {
              Optional<CallKey> source =
                  run.isFinished(ballot.call())
                      ? Optional.of(ballot.call())
                      : standingObjection(ballot);
              return new PanelEvent.Counted(
                  Instant.now(),
                  ballot.call(),
                  source.orElse(null),
                  source.map(call -> verdict(call).tenths()).orElse(0));
            })
        .toList();
  }

  /** An objection stands until the same voter casts a vote that can be read. */
  private Optional<CallKey> standingObjection(Ballot lost) {
    return IntStream.iterate(lost.call().round(), round -> round >= 1, round -> round - 1)
        .mapToObj(round -> run.key(round, Steps.VOTE, lost.voter(), lost.solution()))
        .filter(run.replies()::containsKey)
        .findFirst()
        .filter(call -> verdict(call) == Verdict.OBJECT);
  }

  private Verdict verdict(CallKey vote) {
    return run.reply(vote, Reply.Vote.class).orElseThrow().verdict();
  }

  /**
   * A solution that everyone approved keeps its votes, unless the user asked for the round or a
   * seat has rejoined.
   */
  private List<PanelEvent> keep() {
    for (Round round :
        run.deliberation().rounds().stream().skip(1).filter(round -> round.pass() == 1).toList()) {
      Round before = run.deliberation().round(round.number() - 1);
      List<String> approved =
          round.inPlay().stream()
              .filter(
                  solution ->
                      before.on(solution).stream().allMatch(ballot -> ballot.is(Verdict.APPROVE)))
              .toList();
      if (!approved.isEmpty() && before.seats().equals(round.seats())) {
        return List.of(
            new PanelEvent.RoundPlanned(
                Instant.now(),
                round.number(),
                round.pass(),
                round.seats(),
                Stream.concat(round.kept().stream(), approved.stream()).toList()));
      }
    }
    return List.of();
  }

  /** As soon as the threshold is out of reach even if every pending vote approves. */
  private List<PanelEvent> openRound() {
    Round last = run.deliberation().lastRound();
    Score best =
        last.score().plusApprovals((int) last.ballots().stream().filter(Ballot::isPending).count());
    return last.number() < run.mostRounds() && !best.reaches(run.spec().threshold())
        ? List.of(
            new PanelEvent.RoundPlanned(
                Instant.now(), last.number() + 1, last.pass(), last.seats(), List.of()))
        : List.of();
  }

  private List<PanelEvent> end() {
    Round last = run.deliberation().lastRound();
    if (last.seats().size() < 2
        || !last.isComplete()
        || run.graph()
            .calls(run)
            .anyMatch(
                call -> run.step(call).phase() != Progress.Phase.ANSWER && !run.isSettled(call))) {
      return List.of();
    }
    boolean consensus = hasQuorum(last) && last.score().reaches(run.spec().threshold());
    PanelEvent ended =
        new PanelEvent.VotingEnded(
            Instant.now(),
            consensus,
            hasQuorum(last),
            last.ballots().stream()
                .map(Ballot::vote)
                .anyMatch(vote -> vote != null && !vote.sameCourse()));
    return consensus && leaders().size() == 1
        ? List.of(ended, new PanelEvent.Chosen(Instant.now(), leaders().getFirst(), null))
        : List.of(ended);
  }

  /** Two thirds of the expected votes are readable, with one on each solution. */
  private static boolean hasQuorum(Round round) {
    return round.score().votes() * 3 >= round.ballots().size() * 2
        && round.seats().stream().allMatch(solution -> round.score(solution).votes() > 0);
  }

  List<String> bestScoring() {
    Round last = run.deliberation().lastRound();
    return least(last.seats(), Comparator.<String, Score>comparing(last::score).reversed());
  }

  /** Of those, the ones with the fewest open findings. The chair breaks any tie that is left. */
  List<String> leaders() {
    return least(
        bestScoring(),
        Comparator.comparingLong(
            solution -> run.findings().on(solution).stream().filter(Finding::open).count()));
  }

  private static List<String> least(List<String> solutions, Comparator<String> order) {
    String first = Collections.min(solutions, order);
    return solutions.stream().filter(solution -> order.compare(solution, first) == 0).toList();
  }
}
