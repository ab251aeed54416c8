package dev.consilium.panel;

import dev.consilium.run.CallKey;
import dev.consilium.run.Deliberation;
import dev.consilium.seats.Seat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rounds, the choice and the answer, as the stored decisions leave them. Immutable. */
public final class PanelDeliberation implements Deliberation {
  private List<Round> rounds = List.of();
  private PanelEvent.@Nullable VotingEnded voting;
  private @Nullable String chosen;
  private Reply.@Nullable Resolution resolution;
  private @Nullable String firstTake;
  private @Nullable String answer;
  private int edition;
  private List<PanelEvent.EditOrdered> orders = List.of();
  private PanelEvent.@Nullable Concluded conclusion;

  private PanelDeliberation() {}

  static PanelDeliberation opening(PanelEvent.Started started) {
    List<String> seats = started.spec().seats().stream().map(Seat::letter).toList();
    return new PanelDeliberation()
        .planned(new PanelEvent.RoundPlanned(started.at(), 1, 1, seats, List.of()));
  }

  private PanelDeliberation undecided(List<Round> open) {
    PanelDeliberation fresh = new PanelDeliberation();
    fresh.rounds = open;
    fresh.firstTake = firstTake;
    // An edit belongs to its round, and may have begun before that round's votes.
    fresh.orders = open.size() == rounds.size() ? orders : List.of();
    return fresh;
  }

  private PanelDeliberation copy() {
    PanelDeliberation copy = undecided(rounds);
    copy.voting = voting;
    copy.chosen = chosen;
    copy.resolution = resolution;
    copy.answer = answer;
    copy.edition = edition;
    copy.conclusion = conclusion;
    return copy;
  }

  PanelDeliberation planned(PanelEvent.RoundPlanned plan) {
    List<Round> next = new ArrayList<>(rounds);
    int index = plan.round() - 1;
    List<Ballot> known = index < rounds.size() ? next.remove(index).ballots() : List.of();
    next.add(
        index, Round.of(plan, index == 0 ? List.of() : rounds.get(index - 1).ballots(), known));
    return undecided(List.copyOf(next));
  }

  PanelDeliberation counted(Ballot counted) {
    return undecided(
        rounds.stream()
            .map(
                round ->
                    round.number() == counted.call().round()
                        ? round.with(
                            ballot -> ballot.call().equals(counted.call()) ? counted : ballot)
                        : round)
            .toList());
  }

  /**
   * Any call that is made again voids the answer. A vote also reopens its round, and voids what
   * followed from that.
   */
  PanelDeliberation without(List<CallKey> calls) {
    Optional<Round> reopened =
        rounds.stream()
            .filter(
                round -> round.ballots().stream().anyMatch(ballot -> calls.contains(ballot.call())))
            .findFirst();
    if (reopened.isEmpty()) {
      return calls.isEmpty() ? this : answered(null, 0);
    }
    Round open =
        reopened
            .get()
            .with(ballot -> calls.contains(ballot.call()) ? Ballot.pending(ballot.call()) : ballot);
    return undecided(
        Stream.concat(rounds.stream().limit(open.number() - 1L), Stream.of(open)).toList());
  }

  PanelDeliberation reopened() {
    PanelDeliberation fresh = undecided(rounds);
    fresh.orders = List.of();
    return fresh;
  }

  PanelDeliberation ended(PanelEvent.VotingEnded result) {
    PanelDeliberation next = copy();
    next.voting = result;
    return next;
  }

  PanelDeliberation choosing(String solution, Reply.@Nullable Resolution ruling) {
    PanelDeliberation next = copy();
    next.chosen = solution;
    next.resolution = ruling;
    return next;
  }

  PanelDeliberation drafted(String text) {
    PanelDeliberation next = copy();
    next.firstTake = text;
    return next;
  }

  PanelDeliberation answered(@Nullable String text, int number) {
    PanelDeliberation next = copy();
    next.answer = text;
    next.edition = number;
    next.conclusion = null;
    return next;
  }

  PanelDeliberation ordering(PanelEvent.EditOrdered order) {
    PanelDeliberation next = copy();
    next.orders = Stream.concat(orders.stream(), Stream.of(order)).toList();
    next.conclusion = null;
    return next;
  }

  PanelDeliberation concluded(PanelEvent.Concluded result) {
    PanelDeliberation next = copy();
    next.conclusion = result;
    return next;
  }

  /** The rounds that have opened. */
  public List<Round> rounds() {
    return rounds;
  }

  public Round round(int number) {
    return rounds.get(number - 1);
  }

  public Round lastRound() {
    return rounds.getLast();
  }

  /** Whether the voting is over. */
  public boolean isDecided() {
    return voting != null;
  }

  @Override
  public boolean hasConsensus() {
    return voting != null && voting.consensus();
  }

  public boolean lackedQuorum() {
    return voting != null && !voting.quorum();
  }

  @Override
  public boolean positionsDiffer() {
    return voting != null && voting.positionsDiffer();
  }

  public Optional<Reply.Resolution> resolution() {
    return Optional.ofNullable(resolution);
  }

  @Override
  public Optional<String> chosen() {
    return Optional.ofNullable(chosen);
  }

  @Override
  public Optional<String> answer() {
    return Optional.ofNullable(answer);
  }

  @Override
  public Optional<String> firstTake() {
    return Optional.ofNullable(firstTake);
  }

  /** Which of this pass's edits the answer is, from 1; zero with no answer. */
  public int edition() {
    return edition;
  }

  /** This pass's edits after the first. */
  public List<PanelEvent.EditOrdered> furtherEdits() {
    return orders;
  }

  boolean isConcluded() {
    return conclusion != null;
  }

  /** Whether the solution's own author says that the answer takes another course. */
  public boolean rejects(String solution) {
    return conclusion != null && conclusion.rejected().contains(solution);
  }

  public boolean isAgainstVotes() {
    return conclusion != null && conclusion.againstVotes();
  }
}
