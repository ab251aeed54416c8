package dev.consilium;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.ModelRef;
import dev.consilium.models.Models;
import dev.consilium.models.Provider;
import dev.consilium.run.RunSpec;
import dev.consilium.run.Seat;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Decides who sits on a panel, and which model speaks for each. */
final class Seating {
  private final Settings settings;
  private final Models models;

  Seating(Settings settings, Models models) {
    this.settings = settings;
    this.models = models;
  }

  RunSpec plan(PanelRequest request, ExpertCatalog catalog) {
    List<Expert> experts =
        catalog.select(requireNonNullElse(request.experts, ExpertCatalog.DEFAULT_SET));
    if (experts.size() < 2 || experts.size() > PanelRequest.MOST_EXPERTS) {
      throw new InputException(
          "A panel needs 2 to 10 different experts, not %d: name a set, or a list such as backend,database."
              .formatted(experts.size()));
    }
    Provider provider =
        Optional.ofNullable(request.provider)
            .or(models::defaultProvider)
            .orElseThrow(this::noProvider);
    ModelRef model = models.expertModel(provider);
    List<Seat> seats =
        IntStream.range(0, experts.size())
            .mapToObj(i -> new Seat(Character.toString('A' + i), experts.get(i), model))
            .toList();
    ModelRef chair =
        settings
            .get("CONSULT_CHAIR_MODEL")
            .map(name -> ModelRef.qualified(name).orElse(new ModelRef(provider, name)))
            .orElseGet(() -> models.chairModel(provider));
    String id = "run-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    return new RunSpec(id, request.problem, seats, chair, request.rounds, request.threshold);
  }

  private InputException noProvider() {
    return new InputException(
        "No provider is set up: put ANTHROPIC_API_KEY, OPENAI_API_KEY or GOOGLE_API_KEY in the environment or in %s, or use --provider ollama."
            .formatted(settings.home().envFile()));
  }
}
