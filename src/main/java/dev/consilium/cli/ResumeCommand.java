package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.ResumeOptions;
import dev.consilium.Sessions;
import dev.consilium.run.Status;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Origin;
import dev.consilium.sessions.Session;
import dev.consilium.support.InputException;
import dev.consilium.support.NumberedAnswers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code consult resume}. */
@Command(
    name = "resume",
    description = "Go on with a run, paying for no call again; or answer its questions.")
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
  public Integer call() {
    if (Stream.of(seat != null, newcomer != null, !answers.isEmpty()).filter(given -> given).count()
        > 1) {
      throw new InputException(
          "--seat, --add-expert and --answer each take the run further: give one at a time.");
    }
    Map<Integer, String> numbered = NumberedAnswers.of(answers);
    Consilium consilium = invocation.consilium();
    String run = id == null ? latestUnfinished(consilium) : runNamed(consilium.sessions(), id);
    result.requireFits(consilium.run(run).spec());
    return result.deliver(
        invocation,
        listener -> {
          ResumeOptions how = new ResumeOptions(maxCost, provider, listener);
          if (!numbered.isEmpty()) {
            return consilium.runs().answer(run, numbered, Origin.USER, how);
          }
          if (newcomer != null) {
            return consilium.runs().seat(run, newcomer, how);
          }
          return seat == null
              ? consilium.runs().resume(run, how)
              : consilium.runs().retrySeat(run, seat, how);
        });
  }

  private static String runNamed(Sessions sessions, String name) {
    return sessions
        .entry(name)
        .or(() -> sessions.find(name).map(Session::latest))
        .map(Entry::id)
        .orElse(name);
  }

  private String latestUnfinished(Consilium consilium) {
    return consilium.sessions().entries().stream()
        .filter(entry -> !entry.isRoom())
        .filter(
            run ->
                seat != null
                    || newcomer != null
                    || !answers.isEmpty()
                    || run.status() == Status.STOPPED
                    || run.status() == Status.FAILED)
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "There is no unfinished run to resume: start one with consult -p \"...\"."))
        .id();
  }
}
