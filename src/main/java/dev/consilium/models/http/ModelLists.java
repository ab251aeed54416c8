package dev.consilium.models.http;

import dev.consilium.models.Connection;
import dev.consilium.models.ModelFailure;
import dev.consilium.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Each connection's list of models, asked for no more often than it is likely to change. */
final class ModelLists {
  private static final Duration FRESH = Duration.ofMinutes(10);

  /** With a {@code failure} there are no models. */
  record Listing(List<Listed> all, @Nullable ModelFailure failure, Instant until) {
    List<Listed> forChat() {
      return all.stream().filter(Listed::canChat).toList();
    }

    Optional<Listed> find(String model) {
      return all.stream()
          .filter(listed -> listed.name().equals(model))
          .findFirst()
          .or(() -> all.stream().filter(listed -> listed.isCalled(model)).findFirst());
    }

    Listing orThrow() {
      if (failure != null) {
        throw failure;
      }
      return this;
    }
  }

  private final Settings settings;
  private final Network network;
  private final Map<String, Listing> listings = new ConcurrentHashMap<>();

  ModelLists(Settings settings, Network network) {
    this.settings = settings;
    this.network = network;
  }

  ModelDirectory directory(Endpoint endpoint) {
    return new ModelDirectory(endpoint, network, settings);
  }

  Listing of(Connection connection) {
    Listing known = listings.get(connection.id());
    if (known == null) {
      known = fetch(Endpoint.of(connection, settings));
      if (!Thread.currentThread().isInterrupted()) {
        listings.put(connection.id(), known);
      }
    }
    return known;
  }

  private Listing fetch(Endpoint endpoint) {
    try {
      List<Listed> all = directory(endpoint).models();
      // People load and unload their own models all the time.
      boolean changes =
          all.isEmpty() || endpoint.isTakenForOwn() || all.stream().anyMatch(Listed::isRunByServer);
      return new Listing(all, null, changes ? Instant.MIN : Instant.now().plus(FRESH));
    } catch (ModelFailure e) {
      return new Listing(List.of(), e, Instant.MIN);
    }
  }

  /** Between consultations, and never during one. */
  void forgetStale() {
    listings.values().removeIf(listing -> listing.until().isBefore(Instant.now()));
  }

  void forget(Connection connection) {
    listings.remove(connection.id());
  }
}
