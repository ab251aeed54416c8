package dev.consilium.desktop.kit;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.WeakChangeListener;
import javafx.scene.Scene;
import javafx.scene.text.Font;

/** Light or dark, following the system unless {@code CONSULT_THEME} says otherwise. */
public final class Theme {
  private static final List<String> FONTS =
      List.of(
          "Inter-Regular.otf",
          "Inter-SemiBold.otf",
          "Inter-Bold.otf",
          "Inter-Italic.otf",
          "JetBrainsMono-Regular.ttf");
  private static final List<String> SHEETS =
      List.of("base", "shell", "attach", "decisions", "run", "inspector", "markdown");

  /**
   * The parts of AtlantaFX that are in use. Every rule is parsed at launch, and slows each new
   * node.
   */
  private static final Set<String> CONTROLS =
      Set.of(
          "button",
          "checkbox",
          "combo-box",
          "data",
          "label",
          "menu",
          "menu-button",
          "progress",
          "radio",
          "scrolling",
          "separator",
          "spinner",
          "text-input",
          "toggle-button",
          "tooltip");

  private final Scene scene;
  private final ChangeListener<ColorScheme> onSystemChange = (_, _, _) -> apply();
  private String choice = "";

  public Theme(Scene scene) {
    this.scene = scene;
    FONTS.forEach(font -> Font.loadFont(resource("fonts/" + font), 13));
    SHEETS.forEach(sheet -> scene.getStylesheets().add(resource(sheet + ".css")));
    Platform.getPreferences()
        .colorSchemeProperty()
        .addListener(new WeakChangeListener<>(onSystemChange));
  }

  public void follow(Settings settings) {
    choice = settings.get(Setting.THEME);
    apply();
  }

  private void apply() {
    boolean dark =
        choice.equals("dark")
            || (!choice.equals("light")
                && Platform.getPreferences().getColorScheme() == ColorScheme.DARK);
    String sheet = (dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet(CONTROLS);
    if (!Objects.equals(sheet, Application.getUserAgentStylesheet())) {
      Application.setUserAgentStylesheet(sheet);
    }
    // A style class, unlike a pseudo-class, also reaches the root of every popup.
    scene.getRoot().getStyleClass().remove("dark");
    if (dark) {
      scene.getRoot().getStyleClass().add("dark");
    }
  }

  private static String resource(String name) {
    return requireNonNull(Theme.class.getResource("/dev/consilium/desktop/" + name), name)
        .toExternalForm();
  }
}
