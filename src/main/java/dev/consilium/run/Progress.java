package dev.consilium.run;

import dev.consilium.support.Words;
import java.util.List;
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
    return run.progress();
  }

  /** The earliest stage with work left. */
  public Stage current() {
    return stages.stream().filter(stage -> !stage.isDone()).findFirst().orElse(stages.getLast());
  }
}
