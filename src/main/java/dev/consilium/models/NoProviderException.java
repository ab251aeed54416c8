package dev.consilium.models;

import dev.consilium.support.Fix;
import dev.consilium.support.InputException;

/** Nothing is set up for the experts to think with. */
public final class NoProviderException extends InputException {
  public static final String CODE = "no_providers";

  public NoProviderException(String message) {
    super(message, Fix.SET_UP_PROVIDER);
  }
}
