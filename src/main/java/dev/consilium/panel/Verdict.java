package dev.consilium.panel;

/** A vote, worth a whole number of tenths so that scores are exact. */
public enum Verdict {
  APPROVE(10),
  CONCERNS(7),
  OBJECT(0);

  private final int tenths;

  Verdict(int tenths) {
    this.tenths = tenths;
  }

  public int tenths() {
    return tenths;
  }
}
