package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.run.Status;
import dev.consilium.support.InputException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code consult resume}. */
@Command(
    name = "resume",
    description = "Go on with a stopped or failed run, paying for no call again.")
final class ResumeCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "ID",
      description = "Default: the latest unfinished run.")
  @Nullable String id;

  @Option(names = "--max-cost", paramLabel = "USD", description = "The cap for the whole run.")
  @Nullable Double maxCost;

  @Mixin ResultOptions result;

  private final Invocation invocation;

  ResumeCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Consilium consilium = invocation.consilium();
    String run = id != null ? id : latestUnfinished(consilium);
    return result.deliver(invocation, listener -> consilium.runs().resume(run, maxCost, listener));
  }

  private static String latestUnfinished(Consilium consilium) {
    return consilium.sessions().entries().stream()
        .filter(entry -> !entry.isRoom())
        .filter(run -> run.status() == Status.STOPPED || run.status() == Status.FAILED)
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "There is no unfinished run to resume: start one with consult -p \"...\"."))
        .id();
  }
}
