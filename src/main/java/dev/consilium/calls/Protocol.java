package dev.consilium.calls;

import dev.consilium.models.Charge;
import dev.consilium.models.ModelFailure;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a {@link Conductor} needs to know of a panel or a room. Only {@link #perform} and {@link
 * #failed} run on the calls' own threads.
 *
 * @param <K> what names a call
 * @param <E> its events
 * @param <S> the state that they fold into
 */
public interface Protocol<K, E, S> {
  /** Why it ends before its work is done. */
  record Ending(boolean failed, String reason) {}

  /** What a call that failed for good leaves on the record, and whether that ends it all. */
  record Setback<E>(List<E> events, Optional<Ending> ending) {}

  record Deadline(Duration after, Ending ending) {}

  S after(S state, E event);

  /** What follows from {@code event}, which {@code state} includes. It is stored with it. */
  default List<E> consequences(S state, E event) {
    return List.of();
  }

  /** Hands out the calls to start now. Those already under way may be among them. */
  List<K> next(S state, Set<K> underWay);

  /**
   * Whether it is over even if calls are under way. It is also over when none is under way or due.
   */
  default boolean isOver(S state) {
    return false;
  }

  default Optional<Deadline> deadline() {
    return Optional.empty();
  }

  /** Makes one call from the state in which it fell due, and returns what came of it. */
  List<E> perform(K call, S state, Conductor<K, E, S> conductor) throws InterruptedException;

  Setback<E> failed(K call, S state, ModelFailure failure);

  E charged(K call, Charge charge);

  /** The last events. {@code cutOff} are the calls that were cancelled. */
  List<E> close(S state, Optional<Ending> ending, Set<K> cutOff);

  /** Hears each event in order, once it is stored. */
  void stored(E event, S state);
}
