package dev.consilium.desktop.kit;

import java.util.ResourceBundle;

/** The window's words, from {@code messages.properties}. */
public final class Messages {
  static final ResourceBundle BUNDLE = ResourceBundle.getBundle("dev.consilium.desktop.messages");

  private Messages() {}

  public static String get(String key, Object... arguments) {
    String text = BUNDLE.getString(key);
    return arguments.length == 0 ? text : text.formatted(arguments);
  }
}
