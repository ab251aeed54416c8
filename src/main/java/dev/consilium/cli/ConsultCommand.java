package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.support.InputException;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code consult}: puts a problem to the panel. */
@Command(
    name = "consult",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    description = {
      "Puts a hard engineering decision to a panel of language-model experts.",
      "With no arguments it opens the window.",
      ""
    },
    footer = {
      "",
      "Example:",
      "  consult -p \"Should we shard the orders table?\" -e architecture -i 2"
    },
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:answered",
      "1:failed, or stopped by a limit",
      "2:bad input or set-up",
      "3:answered, but a seat, review or vote was lost",
      "130:interrupted"
    })
final class ConsultCommand implements Callable<Integer> {
  @Option(
      names = {"-p", "--problem"},
      paramLabel = "TEXT",
      description = "The problem; - reads it from standard input.")
  @Nullable String problem;

  @Option(
      names = {"-e", "--experts"},
      paramLabel = "NAMES",
      description = "A set, or 2 to 10 experts separated by commas.")
  @Nullable String experts;

  @Option(
      names = "--provider",
      paramLabel = "NAME",
      description = "anthropic, openai, google or ollama.")
  @Nullable String provider;

  @Option(
      names = {"-i", "--max-iterations"},
      paramLabel = "N",
      description = "The most rounds, from 1 (the default) to 5.")
  int rounds = 1;

  @Option(
      names = {"-t", "--consensus-threshold"},
      paramLabel = "F",
      description = "The approval needed, as 0.9 or 90%% (default 0.8).")
  @Nullable String threshold;

  @Mixin ResultOptions result;

  @Option(names = "--list-experts", description = "List the experts and their sets.")
  boolean listExperts;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Print the version.")
  boolean version;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Print this help.")
  boolean help;

  private final Invocation invocation;

  ConsultCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws IOException {
    Consilium consilium = invocation.consilium();
    if (listExperts) {
      invocation.terminal().print(Listings.experts(consilium.experts()));
      return ExitStatus.ANSWERED;
    }
    PanelRequest request = request();
    return result.deliver(invocation.terminal(), listener -> consilium.consult(request, listener));
  }

  private PanelRequest request() throws IOException {
    if (problem == null) {
      throw new InputException(
          "There is no problem to consult on: give one with -p \"...\", or see consult --help.");
    }
    PanelRequest request = PanelRequest.of(invocation.textOrInput(problem)).rounds(rounds);
    Optional.ofNullable(experts).ifPresent(request::experts);
    Optional.ofNullable(provider).ifPresent(request::provider);
    Optional.ofNullable(threshold).ifPresent(request::threshold);
    return request;
  }
}
