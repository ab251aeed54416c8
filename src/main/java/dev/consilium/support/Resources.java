package dev.consilium.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;

/** Text that ships inside the application. */
public final class Resources {
  private Resources() {}

  /** Reads {@code name}, relative to the package of {@code owner}. */
  public static String text(Class<?> owner, String name) {
    try {
      return IOUtils.toString(requireNonNull(owner.getResource(name), name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
