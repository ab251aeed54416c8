package dev.consilium.run;

import dev.consilium.support.Words;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** How far the latest round has come, for progress displays. */
public record Progress(int round, List<Stage> stages) {
  public enum Phase {
    ANALYSE,
    REVIEW,
    REVISE,
    VOTE,
    ANSWER
  }

  public record Stage(Phase phase, int done, int total) {
    public boolean isDone() {
      return total > 0 && done == total;
    }

    @Override
    public String toString() {
      return StringUtils.capitalize(Words.lower(phase)) + " " + done + "/" + total;
    }
  }

  public static Progress of(RunState run) {
    Round round = run.deliberation().lastRound();
    int number = round.number();
    List<CallKey> votes =
        round.ballots().stream()
            .filter(b -> !round.kept().contains(b.solution()))
            .map(Ballot::call)
            .toList();
    Stream<CallKey> reviews =
        votes.stream().map(v -> run.key(number, Step.REVIEW, v.speaker(), v.target()));
    return new Progress(
        number,
        List.of(
            stage(
                run,
                Phase.ANALYSE,
                run.spec().seats().stream().map(s -> run.analysisKey(s.letter()))),
            stage(
                run,
                Phase.REVIEW,
                Stream.concat(reviews, Stream.of(run.key(number, Step.META, CallKey.CHAIR, "")))),
            stage(
                run,
                Phase.REVISE,
                votes.stream()
                    .map(v -> run.key(number, Step.AMENDMENT, v.target(), ""))
                    .distinct()),
            stage(run, Phase.VOTE, votes.stream()),
            stage(run, Phase.ANSWER, run.deliberation().answerKeys().stream())));
  }

  private static Stage stage(RunState run, Phase phase, Stream<CallKey> calls) {
    List<CallKey> all = calls.toList();
    return new Stage(phase, (int) all.stream().filter(run::isSettled).count(), all.size());
  }

  public static Phase phaseOf(Step step) {
    return switch (step) {
      case ANALYSIS -> Phase.ANALYSE;
      case REVIEW, META -> Phase.REVIEW;
      case AMENDMENT -> Phase.REVISE;
      case VOTE -> Phase.VOTE;
      case RESOLUTION, SYNTHESIS, QUESTION, SINGLE -> Phase.ANSWER;
    };
  }

  /** The earliest stage with work left. */
  public Stage current() {
    return stages.stream().filter(stage -> !stage.isDone()).findFirst().orElse(stages.getLast());
  }
}
