package dev.consilium.models;

import dev.consilium.support.Json;
import dev.consilium.support.Resources;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/** Known models' windows and prices, from {@code models.json}. */
public final class ModelCatalog {

  public record Known(int context, Price price) {}

  record Contents(Map<String, Known> models) {}

  private static final Contents CONTENTS =
      Json.read(Resources.text(ModelCatalog.class, "models.json"), Contents.class);

  private ModelCatalog() {}

  /** A dated snapshot costs what its model does. */
  public static Optional<Known> find(ModelRef model) {
    String undated = model.toString().replaceFirst("-\\d{4}-?\\d{2}-?\\d{2}$", "");
    return Optional.ofNullable(CONTENTS.models().get(undated));
  }

  /** Of the provider's models, or of all if it has none here. */
  public static Price dearest(String connection) {
    String prefix =
        CONTENTS.models().keySet().stream().anyMatch(name -> name.startsWith(connection + "/"))
            ? connection + "/"
            : "";
    return CONTENTS.models().entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(prefix))
        .map(entry -> entry.getValue().price())
        .max(Comparator.comparingDouble(Price::output))
        .orElseThrow();
  }
}
