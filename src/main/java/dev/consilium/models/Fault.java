package dev.consilium.models;

/** Why a call gave no usable reply, and what follows from that. */
public enum Fault {
  RATE_LIMIT(Remedy.WAIT),
  OVERLOADED(Remedy.RETRY),
  UNREACHABLE(Remedy.RETRY),
  BROKEN_STREAM(Remedy.RETRY),
  STALLED(Remedy.RETRY),
  TRUNCATED(Remedy.ASK_AGAIN),
  REFUSED(Remedy.ASK_AGAIN),
  UNREADABLE(Remedy.ASK_AGAIN),
  /** The server refused something that the next request will do without. */
  ADAPTED(Remedy.RETRY),
  BAD_KEY(Remedy.STOP),
  NO_CREDIT(Remedy.STOP),
  DAILY_QUOTA(Remedy.STOP),
  UNKNOWN_MODEL(Remedy.STOP),
  OVERFLOW(Remedy.STOP),
  PROXY(Remedy.STOP),
  CERTIFICATE(Remedy.STOP),
  REJECTED(Remedy.STOP),
  SPENDING_CAP(Remedy.STOP);

  public enum Remedy {
    /** Slow down and keep trying. */
    WAIT,
    /** Send the same request a few more times. */
    RETRY,
    /** Ask once more, saying what was wrong. */
    ASK_AGAIN,
    /** Nothing will work until the user acts, so sibling calls stop too. */
    STOP
  }

  private final Remedy remedy;

  Fault(Remedy remedy) {
    this.remedy = remedy;
  }

  public Remedy remedy() {
    return remedy;
  }
}
