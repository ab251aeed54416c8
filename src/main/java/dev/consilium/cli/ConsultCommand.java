package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.Estimate;
import dev.consilium.PanelRequest;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.ModelRef;
import dev.consilium.models.embedded.LocalModel;
import dev.consilium.repository.Change;
import dev.consilium.seats.Preset;
import dev.consilium.sessions.Session;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
  @Option(
      names = {"-p", "--problem"},
      paramLabel = "TEXT",
      description = "The problem; - reads it from standard input.")
  @Nullable String problem;

  @Option(
      names = "--option",
      paramLabel = "TEXT",
      description = "One of your own options, to be argued and rated; repeat it for each.")
  List<String> options = new ArrayList<>();

  @Option(
      names = {"-e", "--experts"},
      completionCandidates = Completions.Panels.class,
      paramLabel = "NAMES",
      description = "A set, or 2 to 10 experts separated by commas.")
  @Nullable String experts;

  @Option(
      names = "--provider",
      completionCandidates = Completions.Providers.class,
      paramLabel = "NAME",
      description =
          "A connection (see --status), or several with commas for a team; local downloads a model.")
  @Nullable String provider;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = "fast, balanced (the default) or best models.")
  Preset preset = Preset.BALANCED;

  @Option(
      names = "--model",
      paramLabel = "NAME",
      description = "The experts' model, as model or connection/model.")
  @Nullable String model;

  @Option(names = "--chair-model", paramLabel = "NAME", description = "The chair's model.")
  @Nullable String chairModel;

  @Option(
      names = {"-m", "--mode"},
      paramLabel = "MODE",
      description = "single, or team to deal the seats across providers.")
  @Nullable Mode mode;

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

  @Option(
      names = {"-a", "--attachments"},
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "Text, documents, images or folders for the experts to read; - waits for standard input.")
  List<Path> attachments = new ArrayList<>();

  @Option(
      names = "--repo",
      paramLabel = "DIR",
      description = "A repository of any size, which the panel may search and read.")
  @Nullable Path repository;

  @Option(
      names = "--diff",
      arity = "0..1",
      paramLabel = "RANGE",
      description =
          "A Git change to review, such as main...HEAD; with no range, the uncommitted work.")
  @Nullable String range;

  @Option(
      names = "--memory-session",
      paramLabel = "NAME",
      description = "Start or continue a named session.")
  @Nullable String session;

  @Option(
      names = "--without",
      paramLabel = "NAME",
      description = "Leave out one of the session's attachments, or its repository.")
  List<String> without = new ArrayList<>();

  @Option(names = "--max-cost", paramLabel = "USD", description = "The most to spend (default 5).")
  @Nullable Double maxCost;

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

  enum Mode {
    SINGLE,
    TEAM
  }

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
      return CheckReport.print(invocation, provider);
    }
    if (listExperts || status) {
      ExpertCatalog catalog = consilium.experts().catalog();
      catalog.problems().forEach(terminal::tell);
      terminal.print(listExperts ? Listings.experts(catalog) : Listings.status(consilium));
      return ExitStatus.ANSWERED;
    }
    PanelRequest request = request();
    if (!dryRun) {
      consilium.warmUp();
    }
    Estimate estimate = consilium.estimate(request);
    result.requireFits(estimate.plan());
    // The run is planned anew, and by then the name may mean no session, or another.
    estimate.continues().map(Session::id).ifPresent(request::followUp);
    if (session != null) {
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
              .orElse("Starting a new session, \"" + session.strip() + "\"."));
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
        model != null && consilium.setup().connections().of(first).isEmbedded();
    ModelDownload.ifAgreed(
        invocation, provider, namesLocalModel ? LocalModel.named(first.name()) : null);
    // The download may have changed the model.
    Estimate current = estimate.localTime().isPresent() ? consilium.estimate(request) : estimate;
    return result.deliver(
        invocation,
        listener -> {
          terminal.tell(EstimateText.brief(current));
          return consilium.consult(request, listener);
        });
  }

  private PanelRequest request() throws IOException, InterruptedException {
    if (problem == null && range == null) {
      throw new InputException(
          "There is no problem to consult on: give one with -p \"...\", or see consult --help.");
    }
    PanelRequest request =
        PanelRequest.of(
                problem == null
                    ? Change.USUAL_QUESTION
                    : StandardInput.textOrInput(invocation, problem))
            .rounds(rounds)
            .preset(preset)
            .team(mode == Mode.TEAM);
    if (mode == Mode.SINGLE) {
      request.single();
    }
    Optional.ofNullable(maxCost).ifPresent(request::maxCost);
    Optional.ofNullable(experts).ifPresent(request::experts);
    Optional.ofNullable(provider).ifPresent(request::provider);
    Optional.ofNullable(model).ifPresent(request::model);
    Optional.ofNullable(chairModel).ifPresent(request::chairModel);
    Optional.ofNullable(threshold).ifPresent(request::threshold);
    Optional.ofNullable(session).ifPresent(request::session);
    without.forEach(request::without);
    options.forEach(request::option);
    Optional.ofNullable(range).ifPresent(request::diff);
    // A folder that is too large to attach is a repository.
    Optional<Path> folder =
        Optional.ofNullable(repository)
            .or(
                () ->
                    attachments.stream()
                        .filter(invocation.consilium().repositories()::isLarge)
                        .findFirst());
    folder.ifPresent(request::repository);
    List<Path> files =
        attachments.stream().filter(path -> !folder.equals(Optional.of(path))).toList();
    new CommandIntake(invocation)
        .read(files, StandardInput.DASH.equals(problem))
        .forEach(request::attach);
    return request;
  }
}
