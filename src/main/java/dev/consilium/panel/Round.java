package dev.consilium.panel;

import dev.consilium.run.CallKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Who takes part in one round, and its votes.
 *
 * @param pass the pass that opened it
 * @param seats the letters of the seats that take part
 * @param kept solutions that were approved unanimously before, and keep those votes
 */
public record Round(
    int number, int pass, List<String> seats, List<String> kept, List<Ballot> ballots) {
  /**
   * {@code before} are the ballots of the round before; {@code known} are this round's own, if it
   * is planned anew.
   */
  static Round of(PanelEvent.RoundPlanned plan, List<Ballot> before, List<Ballot> known) {
    Map<CallKey, Ballot> own =
        known.stream().collect(Collectors.toMap(Ballot::call, ballot -> ballot));
    List<Ballot> ballots =
        plan.seats().stream()
            .flatMap(
                solution ->
                    plan.kept().contains(solution)
                        ? before.stream().filter(ballot -> ballot.solution().equals(solution))
                        : plan.seats().stream()
                            .filter(voter -> !voter.equals(solution))
                            .map(
                                voter ->
                                    new CallKey(
                                        plan.pass(), plan.round(), Ballot.STEP, voter, solution, 1))
                            .map(call -> own.getOrDefault(call, Ballot.pending(call))))
            .toList();
    return new Round(plan.round(), plan.pass(), plan.seats(), plan.kept(), ballots);
  }

  Round with(UnaryOperator<Ballot> change) {
    return new Round(number, pass, seats, kept, ballots.stream().map(change).toList());
  }

  /** The solutions that are reviewed, amended and voted on in it. */
  public List<String> inPlay() {
    return seats.stream().filter(seat -> !kept.contains(seat)).toList();
  }

  public List<Ballot> on(String solution) {
    return ballots.stream().filter(ballot -> ballot.solution().equals(solution)).toList();
  }

  public Optional<Ballot> ballot(String voter, String solution) {
    return ballots.stream()
        .filter(ballot -> ballot.voter().equals(voter) && ballot.solution().equals(solution))
        .findFirst();
  }

  public Score score() {
    return score(ballots);
  }

  public Score score(String solution) {
    return score(on(solution));
  }

  private static Score score(List<Ballot> ballots) {
    List<Ballot> cast = ballots.stream().filter(ballot -> ballot.vote() != null).toList();
    return new Score(cast.stream().mapToInt(Ballot::tenths).sum(), cast.size());
  }

  public boolean isComplete() {
    return ballots.stream().noneMatch(Ballot::isPending);
  }
}
