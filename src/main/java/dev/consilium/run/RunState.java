package dev.consilium.run;

import dev.consilium.models.Bill;
import java.time.Duration;

/** A run at one moment. Immutable. */
public interface RunState {
  RunSpec spec();

  Status status();

  /** Why the run failed or stopped; otherwise empty. */
  String reason();

  Deliberation deliberation();

  Progress progress();

  int openObjections();

  /** Whether a seat, review, amendment, vote or part of the answer was lost. */
  boolean isPartial();

  Bill bill();

  /** The time spent so far, or in all once the run has ended. */
  Duration elapsed();
}
