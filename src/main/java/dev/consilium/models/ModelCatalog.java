package dev.consilium.models;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.consilium.support.Json;
import dev.consilium.support.Resources;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Known models' windows and prices, from {@code models.json}. */
public final class ModelCatalog {
  /** {@code tokenScale} is zero for a model that counts a text as most do. */
  public record Known(int context, @JsonProperty("token_scale") double tokenScale, Price price) {}

  record Contents(Price unknown, Map<String, Known> models) {}

  private static final Contents CONTENTS =
      Json.read(Resources.text(ModelCatalog.class, "models.json"), Contents.class);
  private static final Pattern DATE = Pattern.compile("-\\d{4}-?\\d{2}-?\\d{2}$");
  private static final Pattern MAKER = Pattern.compile("^(.*/)?([a-z]+\\.)*");

  /** The vendors' models, by the part of the name that every gateway keeps. */
  private static final Map<String, ModelRef> ORIGINALS =
      CONTENTS.models().keySet().stream()
          .map(ModelRef::parse)
          .filter(model -> Connections.KNOWN.of(model).vendor())
          .collect(Collectors.toMap(model -> essence(model.name()), model -> model));

  private ModelCatalog() {}

  /** A dated snapshot costs what its model does. */
  public static Optional<Known> find(ModelRef model) {
    return Optional.ofNullable(
        CONTENTS.models().get(DATE.matcher(model.toString()).replaceFirst("")));
  }

  /**
   * The vendor's model that a gateway serves as {@code name}, such as {@code
   * anthropic/claude-haiku-5.5}.
   */
  public static Optional<ModelRef> original(String name) {
    return Optional.ofNullable(ORIGINALS.get(essence(name)));
  }

  private static String essence(String name) {
    return DATE.matcher(MAKER.matcher(name.toLowerCase(Locale.ROOT)).replaceFirst(""))
        .replaceFirst("")
        .replace('.', '-');
  }

  /** What a model of unknown price counts as against limits. */
  public static Price unknown() {
    return CONTENTS.unknown();
  }
}
