package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.ResumeOptions;
import dev.consilium.Runs;
import dev.consilium.panel.PanelState;
import dev.consilium.report.JsonReport;
import dev.consilium.run.Outcome;
import dev.consilium.run.Status;
import dev.consilium.sessions.Origin;
import dev.consilium.support.InputException;
import dev.consilium.support.NumberedAnswers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code consult resume}. */
@Command(
    name = "resume",
    description = "Go on with a run, paying for no call again; or answer, correct or dismiss.")
final class ResumeCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "ID",
      description = "A run or a session. Default: the latest unfinished run.")
  @Nullable String id;

  @Option(names = "--max-cost", paramLabel = "USD", description = "The cap for the whole run.")
  @Nullable Double maxCost;

  @Option(
      names = "--provider",
      paramLabel = "NAME",
      description = "Make the remaining calls on this provider.")
  @Nullable String provider;

  @Option(
      names = "--seat",
      paramLabel = "EXPERT",
      description = "In a partial result, retry just this seat, or the chair.")
  @Nullable String seat;

  @Option(
      names = "--answer",
      paramLabel = "N=TEXT",
      description = "Answer the panel's question number N; repeat it for each.")
  List<String> answers = new ArrayList<>();

  @Option(
      names = "--correct",
      paramLabel = "N=TEXT",
      description = "Replace the answer's assumption number N, and take one more round.")
  @Nullable String correction;

  @Option(
      names = "--fact",
      paramLabel = "TEXT",
      description = "Add a fact, and take one more round.")
  @Nullable String fact;

  @Option(
      names = "--dismiss",
      paramLabel = "F3=REASON",
      description = "Close a finding, with no model call.")
  @Nullable String dismissal;

  @Option(
      names = "--add-expert",
      completionCandidates = Completions.Panels.class,
      paramLabel = "EXPERT",
      description = "Seat one more expert, and have the answer edited anew.")
  @Nullable String newcomer;

  @Mixin ResultOptions result;

  private final Invocation invocation;

  ResumeCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (steerings() > 1) {
      throw new InputException(
          "--seat, --add-expert, --answer, --correct, --fact and --dismiss each take the run further: give one at a time.");
    }
    Map<Integer, String> numbered = NumberedAnswers.of(answers);
    Consilium consilium = invocation.consilium();
    String run =
        id == null ? latestUnfinished(consilium) : consilium.sessions().named(id).getLast().id();
    if (dismissal != null) {
      return dismiss(run, dismissal);
    }
    result.requireFits(() -> consilium.run(run).spec());
    ModelDownload.ifAgreed(invocation, provider);
    return result.deliver(
        invocation,
        listener -> {
          ResumeOptions how = new ResumeOptions(maxCost, provider, listener);
          if (!numbered.isEmpty()) {
            return consilium.runs().answer(run, numbered, Origin.USER, how);
          }
          if (correction != null) {
            Map.Entry<Integer, String> wrong =
                NumberedAnswers.of(List.of(correction)).entrySet().iterator().next();
            return consilium
                .runs()
                .correct(
                    run,
                    Runs.assumption(consilium.run(run), wrong.getKey()),
                    wrong.getValue(),
                    how);
          }
          if (fact != null) {
            return consilium.runs().anotherRound(run, fact, how);
          }
          if (newcomer != null) {
            return consilium.runs().seat(run, newcomer, how);
          }
          return seat == null
              ? consilium.runs().resume(run, how)
              : consilium.runs().retrySeat(run, seat, how);
        });
  }

  private long steerings() {
    return Stream.of(seat, newcomer, correction, fact, dismissal).filter(Objects::nonNull).count()
        + (answers.isEmpty() ? 0 : 1);
  }

  private int dismiss(String run, String typed) {
    Map.Entry<Integer, String> given =
        NumberedAnswers.of(List.of(Strings.CI.removeStart(typed.strip(), "F")))
            .entrySet()
            .iterator()
            .next();
    PanelState after =
        invocation.consilium().runs().dismiss(run, "F" + given.getKey(), given.getValue());
    invocation
        .terminal()
        .tell("Dismissed F" + given.getKey() + " of " + run + ". " + Outcome.headline(after) + ".");
    if (result.json) {
      invocation.terminal().print(JsonReport.of(after));
    }
    return ExitStatus.ANSWERED;
  }

  private String latestUnfinished(Consilium consilium) {
    return consilium.sessions().entries().stream()
        .filter(entry -> !entry.isRoom())
        .filter(
            run ->
                steerings() > 0 || run.status() == Status.STOPPED || run.status() == Status.FAILED)
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "There is no unfinished run to resume: start one with consult -p \"...\"."))
        .id();
  }
}
