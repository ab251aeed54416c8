package dev.consilium.seats;

import java.util.List;
import java.util.Optional;

/**
 * Where a consultation's text has been allowed to go.
 *
 * @param dealt the connections that its seats were dealt across
 * @param destinations every connection that it uses, as {@code connection@host}
 */
public record Routing(List<String> dealt, List<String> destinations) {
  public boolean uses(String connection) {
    return destinations.stream().anyMatch(destination -> destination.startsWith(connection + "@"));
  }

  /** This routing, dealt to its first connection alone. */
  public Routing narrowed() {
    String first = dealt.getFirst() + "@";
    return new Routing(
        List.of(dealt.getFirst()),
        destinations.stream().filter(destination -> destination.startsWith(first)).toList());
  }

  /** A destination of {@code next} that this text has never been sent to. */
  public Optional<String> newDestination(List<String> next) {
    return next.stream().filter(destination -> !destinations.contains(destination)).findFirst();
  }
}
