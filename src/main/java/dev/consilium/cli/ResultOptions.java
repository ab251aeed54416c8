package dev.consilium.cli;

import dev.consilium.models.Bill;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Verdict;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.AnswerText;
import dev.consilium.report.Format;
import dev.consilium.report.JsonReport;
import dev.consilium.report.NotesText;
import dev.consilium.report.ReviewText;
import dev.consilium.repository.Change;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunSpec;
import dev.consilium.run.Status;
import dev.consilium.support.InputException;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a run's result is delivered. */
final class ResultOptions {
  @Option(names = "--json", description = "Print the result as one JSON object.")
  boolean json;

  @Option(
      names = "--markdown",
      description = "Also save a report under outputs/ in the home folder.")
  boolean markdown;

  @Option(
      names = "--markdown-filename",
      paramLabel = "NAME",
      description = "The report's name. It never overwrites.")
  @Nullable String filename;

  @Option(
      names = {"-c", "--copy"},
      description = "Copy the answer to the clipboard.")
  boolean copy;

  @Option(
      names = "--fail-on",
      paramLabel = "VERDICT",
      description =
          "object or concerns: exit with 4 if any expert rates merging the change so, or worse.")
  @Nullable Bar failOn;

  enum Bar {
    OBJECT,
    CONCERNS
  }

  /** Before anything is paid for. */
  void requireFits(Supplier<RunSpec> spec) {
    if (failOn == null) {
      return;
    }
    Change change =
        spec.get()
            .material()
            .change()
            .orElseThrow(
                () -> new InputException("--fail-on judges a change: give one with --diff."));
    if (change.isUnseen()) {
      throw new InputException(
          "--fail-on would pass a change that the panel cannot see: each of its files is binary, generated or kept back.");
    }
  }

  private int status(Terminal terminal, PanelState run) {
    if (failOn == null || !run.status().isAnswered()) {
      return ExitStatus.of(run);
    }
    int worst = Verdict.valueOf(failOn.name()).tenths();
    List<String> against =
        Steps.RATE.options(run).stream()
            .filter(option -> option.name().equals(Change.MERGE))
            .flatMap(option -> option.ratings().entrySet().stream())
            .filter(rating -> rating.getValue().verdict().tenths() <= worst)
            .map(
                rating ->
                    run.spec().label(rating.getKey())
                        + " rates \""
                        + Change.MERGE
                        + "\" "
                        + rating.getValue().verdict()
                        + ": "
                        + Words.line(run.citations().shown(rating.getValue().reason())))
            .toList();
    against.forEach(terminal::tell);
    return against.isEmpty() ? ExitStatus.of(run) : ExitStatus.NOT_TO_MERGE;
  }

  /** Follows a run to its end, prints it and returns the exit status. */
  int deliver(Invocation invocation, Function<RunListener, PanelRun> start) {
    if (filename != null && !filename.matches("[^/\\\\:*?\"<>|\\p{Cntrl}]{1,80}")) {
      throw new InputException(
          "--markdown-filename takes a plain name, not a path: use consult export ID -o FILE to save elsewhere.");
    }
    Terminal terminal = invocation.terminal();
    RunProgress progress = new RunProgress(terminal);
    PanelRun live = start.apply(progress);
    try (OnInterrupt _ = new OnInterrupt(live::stop)) {
      PanelState run = progress.follow(live);
      Bill bill = run.bill();
      if (!json && run.status().isAnswered()) {
        tellDigest(terminal, run);
      }
      terminal.tell(
          "%s · %s · %s in, %s out · %s"
              .formatted(
                  Words.clock(run.elapsed()),
                  Words.count(bill.calls(), "call"),
                  Words.count(bill.usage().input(), "token"),
                  Words.number(bill.usage().output()),
                  bill.cost()));
      // A person should be left looking at the answer.
      boolean answerLast = !json && run.status().isAnswered() && terminal.isRead();
      if (answerLast) {
        NextSteps.of(run).forEach(terminal::tell);
      }
      terminal.ifOutputIsLost(
          run.unsavedWarning().isEmpty() ? howToExport(run.spec().id()) : AnswerText.of(run));
      if (json) {
        terminal.print(JsonReport.of(run));
      } else if (run.status().isAnswered()) {
        terminal.show(answerLast ? AnswerText.endingOnDecision(run) : AnswerText.of(run));
      } else if (run.status() == Status.FAILED && run.deliberation().isDecided()) {
        // The chair failed, but the solutions and votes are worth having.
        terminal.show(invocation.consilium().report(run).text(Format.MARKDOWN));
      } else if (run.deliberation().firstTake().isPresent() && run.lastAnswered().isEmpty()) {
        terminal.show(AnswerText.of(run));
      }
      if (!answerLast) {
        NextSteps.of(run).forEach(terminal::tell);
      }
      return keep(invocation, run) ? status(terminal, run) : ExitStatus.FAILED;
    }
  }

  /** Beside the answer and not in it, so that a pipe gets the answer alone. */
  private static void tellDigest(Terminal terminal, PanelState run) {
    String digest =
        Markdown.join(new ReviewText(run).digest(), new NotesText(run).numberedAssumptions());
    if (!digest.isEmpty()) {
      terminal.remark(digest);
      terminal.tell("");
    }
  }

  static String howToExport(String id) {
    return "The result is stored. To get it: consult export " + id;
  }

  /** False if the report could not be saved. */
  private boolean keep(Invocation invocation, PanelState run) {
    Terminal terminal = invocation.terminal();
    if (copy && run.status().isAnswered()) {
      terminal.tell(
          SystemClipboard.copy(AnswerText.of(run))
              ? "Copied the answer."
              : "The answer was not copied: that needs a desktop session with wl-copy, xclip or xsel.");
    }
    try {
      if (markdown || filename != null) {
        Path outputs = invocation.consilium().setup().settings().home().folder("outputs");
        terminal.tell(
            "Saved "
                + invocation
                    .consilium()
                    .report(run)
                    .saveIn(outputs, Strings.CI.removeEnd(filename, ".md"), Format.MARKDOWN));
      }
      return true;
    } catch (InputException e) {
      terminal.tell("" + e.getMessage());
      return false;
    }
  }
}
