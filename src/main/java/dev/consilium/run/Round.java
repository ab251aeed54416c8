package dev.consilium.run;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The votes of one round, and what they decide.
 *
 * @param seats the letters of the seats that take part
 * @param kept solutions that were approved unanimously before, and keep those votes
 * @param awaited solutions whose votes of the round before are not all in yet
 */
public record Round(
    int number, List<String> seats, Set<String> kept, Set<String> awaited, List<Ballot> ballots) {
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
    return Score.of(
        ballots.stream().map(Ballot::vote).filter(Objects::nonNull).map(Reply.Vote::verdict));
  }

  public boolean isComplete() {
    return ballots.stream().noneMatch(Ballot::isPending);
  }

  /** Two thirds of the expected votes are readable, with one on each solution. */
  public boolean hasQuorum() {
    return seats.size() >= 2
        && score().votes() * 3 >= ballots.size() * 2
        && seats.stream().allMatch(solution -> score(solution).votes() > 0);
  }

  public boolean hasConsensus(BigDecimal threshold) {
    return isComplete() && hasQuorum() && score().reaches(threshold);
  }

  /** Whether the threshold is out of reach even if every pending vote approves. */
  public boolean rulesOut(BigDecimal threshold) {
    return !score()
        .plusApprovals((int) ballots.stream().filter(Ballot::isPending).count())
        .reaches(threshold);
  }

  public boolean positionsDiffer() {
    return ballots.stream()
        .anyMatch(ballot -> ballot.vote() != null && !ballot.vote().sameCourse());
  }
}
