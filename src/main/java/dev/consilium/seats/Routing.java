package dev.consilium.seats;

import dev.consilium.models.Provider;
import java.util.List;
import java.util.Optional;

/**
 * Where a consultation's text has been allowed to go.
 *
 * @param dealt the providers that its seats were dealt across
 * @param destinations every provider that it uses, as {@code provider@host}
 */
public record Routing(List<Provider> dealt, List<String> destinations) {
  public boolean uses(Provider provider) {
    return destinations.stream()
        .anyMatch(destination -> destination.startsWith(provider.id() + "@"));
  }

  /** This routing, dealt to its first provider alone. */
  public Routing narrowed() {
    String first = dealt.getFirst().id() + "@";
    return new Routing(
        List.of(dealt.getFirst()),
        destinations.stream().filter(destination -> destination.startsWith(first)).toList());
  }

  /** A destination of {@code next} that this text has never been sent to. */
  public Optional<String> newDestination(List<String> next) {
    return next.stream().filter(destination -> !destinations.contains(destination)).findFirst();
  }
}
