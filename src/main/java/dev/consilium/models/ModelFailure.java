package dev.consilium.models;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** A call that gave no usable reply. The message is for the user and holds no key. */
public final class ModelFailure extends RuntimeException {
  private final Fault fault;
  private final Duration retryAfter;

  public ModelFailure(Fault fault, String message) {
    this(fault, message, Duration.ZERO);
  }

  public ModelFailure(Fault fault, String message, Duration retryAfter) {
    super(message);
    this.fault = fault;
    this.retryAfter = retryAfter;
  }

  public Fault fault() {
    return fault;
  }

  /** How long the provider asked us to wait. */
  public Duration retryAfter() {
    return retryAfter;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
