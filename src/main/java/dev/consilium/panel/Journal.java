package dev.consilium.panel;

import dev.consilium.run.RunEvent;
import dev.consilium.run.RunState;
import java.util.List;

/** Where a run's events are kept. */
@FunctionalInterface
public interface Journal {
  /** Returns once {@code events} are safe. {@code state} includes them. */
  void append(List<RunEvent> events, RunState state);
}
