package dev.consilium.desktop.kit;

import dev.consilium.run.Live;

/** Where a box for writing leads. Whatever is typed before the next page opens goes there too. */
public interface Dispatch {
  /** Shows what was started from the draft of {@code session}. */
  void started(Live<?> live, String session);

  /** Opens what {@code text} names, if it is a {@code /join}. The text stays if that fails. */
  boolean joins(String text);
}
