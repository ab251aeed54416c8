package dev.consilium.cli;

import dev.consilium.panel.PanelState;
import dev.consilium.room.ExchangeResult;

/** The command's exit statuses. The JVM itself exits with 130 on Ctrl-C. */
public final class ExitStatus {
  public static final int ANSWERED = 0;
  public static final int FAILED = 1;
  public static final int BAD_INPUT = 2;
  public static final int PARTIAL = 3;
  public static final int NOT_TO_MERGE = 4;

  private ExitStatus() {}

  static int of(ExchangeResult result) {
    return result.isFailure() ? FAILED : result.losses().isEmpty() ? ANSWERED : PARTIAL;
  }

  static int of(PanelState run) {
    if (!run.status().isAnswered()) {
      return FAILED;
    }
    return run.isPartial() ? PARTIAL : ANSWERED;
  }
}
