package dev.consilium.cli;

import dev.consilium.PanelRequest;
import dev.consilium.repository.Change;
import dev.consilium.seats.Preset;
import dev.consilium.support.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The problem, and how it is put to the panel. */
final class PanelOptions {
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

  enum Mode {
    SINGLE,
    TEAM
  }

  PanelRequest request(Invocation invocation) throws IOException, InterruptedException {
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
