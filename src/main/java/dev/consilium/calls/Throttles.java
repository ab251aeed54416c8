package dev.consilium.calls;

import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One throttle for each model, shared by all the consultations of a process. */
public final class Throttles {
  /** Room for the hundred reviews of ten experts, and the calls beside them. */
  private static final int CLOUD_CALLS = 112;

  private static final int SELF_HOSTED_CALLS = 2;

  /** A model's ceiling changes once its server has described it. */
  private record Key(ModelRef model, int ceiling) {}

  private final Map<Key, Throttle> throttles = new ConcurrentHashMap<>();

  Throttle of(ModelRef model, ModelTraits traits) {
    // Parallel calls to a small server share one context, and overflow it together.
    int ceiling = traits.isCompact() ? 1 : traits.selfHosted() ? SELF_HOSTED_CALLS : CLOUD_CALLS;
    return throttles.computeIfAbsent(new Key(model, ceiling), _ -> new Throttle(ceiling));
  }
}
