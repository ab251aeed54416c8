package dev.consilium.panel;

import java.math.BigDecimal;

/** A mean of votes, held as whole numbers: in doubles, two APPROVE and four CONCERNS miss 0.8. */
public record Score(int tenths, int votes) implements Comparable<Score> {

  public boolean reaches(BigDecimal threshold) {
    return BigDecimal.valueOf(tenths, 1).compareTo(threshold.multiply(BigDecimal.valueOf(votes)))
        >= 0;
  }

  public Score plusApprovals(int count) {
    return new Score(tenths + count * Verdict.APPROVE.tenths(), votes + count);
  }

  public double mean() {
    return votes == 0 ? 0 : tenths / (10.0 * votes);
  }

  /** Rounded down, so that a score below the threshold never looks equal to it. */
  public String percent() {
    return votes == 0 ? "–" : tenths * 10 / votes + "%";
  }

  public static String percent(BigDecimal fraction) {
    return fraction.movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }

  /** A solution with no readable vote ranks below every other. */
  @Override
  public int compareTo(Score other) {
    return votes == 0 || other.votes == 0
        ? Boolean.compare(votes > 0, other.votes > 0)
        : Integer.compare(tenths * other.votes, other.tenths * votes);
  }
}
