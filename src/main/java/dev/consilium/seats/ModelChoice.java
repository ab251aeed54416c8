package dev.consilium.seats;

import dev.consilium.models.ModelRef;
import org.jspecify.annotations.Nullable;

/** The models that the user chose for one run. A null leaves that to the preset. */
public record ModelChoice(Preset preset, @Nullable Pick experts, @Nullable Pick chair) {
  public static final ModelChoice USUAL = new ModelChoice(Preset.BALANCED, null, null);

  /** With no {@code connection}, the name is as the user typed it, and may start with one. */
  public record Pick(@Nullable String connection, String name) {
    public static Pick of(ModelRef model) {
      return new Pick(model.connection(), model.name());
    }
  }
}
