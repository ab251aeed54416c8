package dev.consilium.models;

import static java.util.Objects.requireNonNull;

import dev.consilium.support.Json;
import dev.consilium.support.Resources;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/** Default models, windows and prices, from {@code models.json}. */
final class ModelCatalog {
  record Tiers(String expert, String chair) {}

  record Entry(int context, Price price) {}

  record Contents(Map<String, Tiers> defaults, Map<String, Entry> models) {}

  private static final Contents CONTENTS =
      Json.read(Resources.text(ModelCatalog.class, "models.json"), Contents.class);

  private ModelCatalog() {}

  static Tiers defaults(Provider provider) {
    return requireNonNull(CONTENTS.defaults().get(provider.id()));
  }

  /** A dated snapshot costs what its model does. */
  static Optional<Entry> find(ModelRef model) {
    String undated = model.toString().replaceFirst("-\\d{4}-?\\d{2}-?\\d{2}$", "");
    return Optional.ofNullable(CONTENTS.models().get(undated));
  }

  /** Of the provider's models, or of all if it has none here. */
  static Price dearest(Provider provider) {
    String prefix = provider.isCloud() ? provider.id() + "/" : "";
    return CONTENTS.models().entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(prefix))
        .map(entry -> entry.getValue().price())
        .max(Comparator.comparingDouble(Price::output))
        .orElseThrow();
  }
}
