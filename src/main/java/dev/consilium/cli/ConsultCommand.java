package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.Estimate;
import dev.consilium.PanelRequest;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.ModelRef;
import dev.consilium.models.embedded.LocalModel;
import dev.consilium.sessions.Session;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.IOException;
import java.util.concurrent.Callable;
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
      "Examples:",
      "  consult -p \"Should we shard the orders table?\" -e architecture -i 2",
      "  consult --repo . --diff main...HEAD --fail-on object"
    },
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:answered",
      "1:failed, or stopped by a limit",
      "2:bad input or set-up",
      "3:answered, but a seat, review, vote or other call was lost",
      "4:answered, and --fail-on applies",
      "130:interrupted"
    })
final class ConsultCommand implements Callable<Integer> {
  @Mixin PanelOptions panel;

  @Mixin ResultOptions result;

  @Option(
      names = "--dry-run",
      description = "Check the request and estimate its cost, with no model call.")
  boolean dryRun;

  @Option(names = "--status", description = "Show providers, models, limits and usage.")
  boolean status;

  @Option(
      names = "--check",
      description = "With --status, try each provider with a few small paid calls.")
  boolean check;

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
  public Integer call() throws IOException, InterruptedException {
    Consilium consilium = invocation.consilium();
    Terminal terminal = invocation.terminal();
    if (check) {
      if (!status) {
        throw new InputException("--check goes with --status.");
      }
      return CheckReport.print(invocation, panel.provider);
    }
    if (listExperts || status) {
      ExpertCatalog catalog = consilium.experts().catalog();
      catalog.problems().forEach(terminal::tell);
      terminal.print(listExperts ? Listings.experts(catalog) : Listings.status(consilium));
      return ExitStatus.ANSWERED;
    }
    PanelRequest request = panel.request(invocation);
    if (!dryRun) {
      consilium.warmUp();
    }
    Estimate estimate = consilium.estimate(request);
    result.requireFits(estimate::plan);
    // The run is planned anew, and by then the name may mean no session, or another.
    estimate.continues().map(Session::id).ifPresent(request::followUp);
    if (panel.session != null) {
      terminal.tell(
          estimate
              .continues()
              .map(
                  known ->
                      "Continuing the session \""
                          + known.title()
                          + "\", after "
                          + Words.count(known.turns(), "turn")
                          + ".")
              .orElse("Starting a new session, \"" + panel.session.strip() + "\"."));
    }
    if (dryRun) {
      if (result.json) {
        terminal.tell(EstimateText.brief(estimate));
        terminal.print(EstimateText.json(estimate));
      } else {
        terminal.print(EstimateText.of(estimate));
      }
      return ExitStatus.ANSWERED;
    }
    ModelRef first = estimate.plan().seats().getFirst().model();
    boolean namesLocalModel =
        panel.model != null && consilium.setup().connections().of(first).isEmbedded();
    ModelDownload.ifAgreed(
        invocation, panel.provider, namesLocalModel ? LocalModel.named(first.name()) : null);
    // The download may have changed the model.
    Estimate current = estimate.localTime().isPresent() ? consilium.estimate(request) : estimate;
    return result.deliver(
        invocation,
        listener -> {
          terminal.tell(EstimateText.brief(current));
          return consilium.consult(request, listener);
        });
  }
}
