package dev.consilium.seats;

import dev.consilium.models.Tiers;

/** How strong a run's models are. */
public enum Preset {
  FAST,
  BALANCED,
  BEST;

  public String expert(Tiers tiers) {
    return this == BEST ? tiers.best() : tiers.expert();
  }

  public String chair(Tiers tiers) {
    return this == FAST ? tiers.expert() : this == BEST ? tiers.best() : tiers.chair();
  }
}
