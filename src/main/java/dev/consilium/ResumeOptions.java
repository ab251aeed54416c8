package dev.consilium;

import dev.consilium.run.RunListener;
import org.jspecify.annotations.Nullable;

/**
 * How to take an existing run further.
 *
 * @param maxCost a cap for the whole run, or null for the one that it had
 * @param provider a provider for the calls still to be made, or null to stay where it is
 */
public record ResumeOptions(
    @Nullable Double maxCost, @Nullable String provider, RunListener listener) {
  public static final ResumeOptions AS_BEFORE = new ResumeOptions(null, null, RunListener.NONE);
}
