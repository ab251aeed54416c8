package dev.consilium.run;

import java.time.Instant;

/** Something that happened in a run. The kinds are those of {@code PanelEvent}. */
public interface RunEvent {
  Instant at();
}
