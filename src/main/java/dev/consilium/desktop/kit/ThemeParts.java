package dev.consilium.desktop.kit;

import atlantafx.base.theme.StylesheetURLHandlerProvider;
import java.net.URLStreamHandler;
import java.net.spi.URLStreamHandlerProvider;
import org.jspecify.annotations.Nullable;

/**
 * Serves the chosen parts of a {@link Theme}, which AtlantaFX arranges only as a module. Java asks
 * it about every kind of URL, so a program that opens no window must not need AtlantaFX for that.
 */
public final class ThemeParts extends URLStreamHandlerProvider {
  @Override
  public @Nullable URLStreamHandler createURLStreamHandler(String protocol) {
    return protocol.equals("stylesheet")
        ? new StylesheetURLHandlerProvider().createURLStreamHandler(protocol)
        : null;
  }
}
