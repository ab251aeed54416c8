package dev.consilium.desktop.kit;

import dev.consilium.experts.Expert;
import javafx.scene.layout.StackPane;
import org.apache.commons.lang3.EnumUtils;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** An expert's icon in its colour, the same everywhere. */
public final class Avatar extends StackPane {
  public Avatar(Expert expert, String... styles) {
    super(new FontIcon(icon(expert)));
    getStyleClass().addAll("avatar", tone(expert));
    getStyleClass().addAll(styles);
  }

  /** The style class that sets the {@code -tone} colours for a node and its children. */
  public static String tone(Expert expert) {
    return "tone-" + expert.colour();
  }

  private static Feather icon(Expert expert) {
    return EnumUtils.getEnumIgnoreCase(
        Feather.class, expert.icon().replace('-', '_'), Feather.USER);
  }
}
