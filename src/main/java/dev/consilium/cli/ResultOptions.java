package dev.consilium.cli;

import dev.consilium.models.Bill;
import dev.consilium.report.AnswerText;
import dev.consilium.report.JsonReport;
import dev.consilium.run.LiveRun;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunState;
import dev.consilium.support.Words;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** How a run's result is delivered. */
final class ResultOptions {
  @Option(names = "--json", description = "Print the result as one JSON object.")
  boolean json;

  /** Follows a run to its end, prints it and returns the exit status. */
  int deliver(Terminal terminal, Function<RunListener, LiveRun> start) {
    RunProgress progress = new RunProgress(terminal);
    LiveRun live = start.apply(progress);
    try (OnInterrupt _ = new OnInterrupt(live::stop)) {
      RunState run = progress.follow(live);
      Bill bill = run.bill();
      terminal.tell(
          "%s · %s · %s in, %s out · %s"
              .formatted(
                  Words.clock(run.elapsed()),
                  Words.count(bill.calls(), "call"),
                  Words.count(bill.usage().input(), "token"),
                  Words.number(bill.usage().output()),
                  bill.cost()));
      if (json) {
        terminal.print(JsonReport.of(run));
      } else if (run.status().isAnswered()) {
        terminal.print(AnswerText.of(run));
      }
      if (!run.status().isAnswered()) {
        terminal.tell(run.reason());
        terminal.tell("To go on: consult resume " + run.spec().id());
      }
      return ExitStatus.of(run);
    }
  }
}
