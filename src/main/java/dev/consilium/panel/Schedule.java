package dev.consilium.panel;

import dev.consilium.run.CallKey;
import dev.consilium.run.Deliberation;
import dev.consilium.run.Round;
import dev.consilium.run.RunState;
import dev.consilium.run.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * Says which calls have their inputs. There are no phases: each call waits only for what it reads.
 */
final class Schedule {
  private final RunState run;
  private final List<CallKey> ready = new ArrayList<>();

  private Schedule(RunState run) {
    this.run = run;
  }

  /** The unsettled calls that can start now, including those that already have. */
  static List<CallKey> ready(RunState run) {
    Schedule schedule = new Schedule(run);
    run.spec().seats().forEach(seat -> schedule.offer(run.analysisKey(seat.letter())));
    run.deliberation().rounds().forEach(schedule::offerRound);
    schedule.offerAnswer();
    run.steering().asides().forEach(aside -> schedule.offer(aside.call()));
    return schedule.ready;
  }

  private void offerRound(Round round) {
    int number = round.number();
    CallKey meta = run.key(number, Step.META, CallKey.CHAIR, "");
    if (round.seats().stream().allMatch(seat -> isWritten(seat, number - 1))) {
      offer(meta);
    }
    for (String author : round.seats()) {
      if (round.kept().contains(author)
          || round.awaited().contains(author)
          || !isWritten(author, number - 1)) {
        continue;
      }
      List<String> others = round.seats().stream().filter(seat -> !seat.equals(author)).toList();
      List<CallKey> reviews =
          others.stream().map(by -> run.key(number, Step.REVIEW, by, author)).toList();
      reviews.forEach(this::offer);
      if (run.isSettled(meta) && reviews.stream().allMatch(run::isSettled)) {
        offer(run.key(number, Step.AMENDMENT, author, ""));
      }
      // A voter says whether the course is its own, so it needs its own revision too.
      others.stream()
          .filter(
              voter ->
                  isWritten(author, number)
                      && isWritten(voter, number)
                      && run.isSettled(run.key(number, Step.REVIEW, voter, author)))
          .forEach(voter -> offer(run.key(number, Step.VOTE, voter, author)));
    }
  }

  /** Whether a solution has taken the form that it has at the end of {@code round}. */
  private boolean isWritten(String seat, int round) {
    if (round < run.passes().joinedIn(seat)) {
      return run.analysis(seat).isPresent();
    }
    return run.isSettled(run.key(round, Step.AMENDMENT, seat, ""))
        || run.deliberation().rounds().get(round - 1).kept().contains(seat);
  }

  private void offerAnswer() {
    Deliberation deliberation = run.deliberation();
    if (deliberation.chosen().isPresent()) {
      deliberation.answerKeys().forEach(this::offer);
    } else if (deliberation.isDecided()) {
      offer(deliberation.resolutionKey());
    }
  }

  private void offer(CallKey call) {
    if (!run.isSettled(call)) {
      ready.add(call);
    }
  }
}
