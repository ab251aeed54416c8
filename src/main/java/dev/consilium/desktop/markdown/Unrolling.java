package dev.consilium.desktop.markdown;

import dev.consilium.desktop.kit.Pacer;
import javafx.scene.layout.Region;

/**
 * Lets a scrolling text fill its view over a few pulses, since each line in sight is built as it
 * comes.
 */
final class Unrolling implements Pacer.Job {
  private static final int STEPS = 4;

  private final Region text;
  private final Region view;
  private final Pacer.Job growth = Pacer.Job.ofLong(this::grow);
  private int taken = STEPS;

  Unrolling(Region text, Region view) {
    this.text = text;
    this.view = view;
  }

  void begin() {
    taken = 1;
    fit();
    Pacer.add(this);
  }

  @Override
  public Pacer.Left step() {
    var _ = growth.step();
    return taken < STEPS ? Pacer.Left.LATER : Pacer.Left.NOTHING;
  }

  private void grow() {
    taken++;
    fit();
    // Here, so that it counts against the pulse's budget.
    view.layout();
  }

  private void fit() {
    text.setMaxHeight(taken < STEPS ? view.getHeight() * taken / STEPS : Double.MAX_VALUE);
  }
}
