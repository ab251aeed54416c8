package dev.consilium.desktop.shell;

import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Views;
import java.io.IOException;
import java.util.List;
import javafx.stage.Stage;
import org.apache.commons.lang3.SystemUtils;

/** Tells a user who is looking elsewhere that a consultation has ended. */
record Notifier(Stage stage, Overlays overlays, Links links, Background background) {

  /** In the window, with a way there; and on the desktop too if the window is not in front. */
  void ended(String id, String headline, boolean inView) {
    if (!inView) {
      overlays.notify(
          Messages.get("notice.ended", headline),
          Views.button(Messages.get("attach.open"), () -> links.navigator().accept(id), "small"));
    }
    if (!stage.isFocused()) {
      stage.setTitle(headline + " · " + Messages.get("app.name"));
      background.fetch(() -> onDesktop(headline), _ -> {}, _ -> {});
    }
  }

  /** Only code's own words go out, and as an argument, never as part of a script. */
  private static boolean onDesktop(String headline) throws IOException {
    if (SystemUtils.IS_OS_WINDOWS || "Headless".equals(System.getProperty("glass.platform"))) {
      return false;
    }
    List<String> command =
        SystemUtils.IS_OS_MAC
            ? List.of(
                "osascript",
                "-e",
                "on run words",
                "-e",
                "display notification (item 1 of words) with title \"Consilium\"",
                "-e",
                "end run",
                headline)
            : List.of("notify-send", "--app-name=Consilium", "--", "Consilium", headline);
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start()
        .isAlive();
  }
}
