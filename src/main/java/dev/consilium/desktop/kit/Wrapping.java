package dev.consilium.desktop.kit;

import java.util.function.DoubleSupplier;

/** A text in a {@link Scroller}, whose words move when its width changes. */
public interface Wrapping {
  /** Notes the words at {@code depth} under its top. The result says how deep they are by then. */
  DoubleSupplier wordsAt(double depth);
}
