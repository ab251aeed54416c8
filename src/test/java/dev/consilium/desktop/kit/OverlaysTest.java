package dev.consilium.desktop.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.desktop.WithUiThread;
import javafx.scene.Scene;
import javafx.scene.layout.Pane;
import org.junit.jupiter.api.Test;

class OverlaysTest extends WithUiThread {
  @Test
  void aSaveThatEndsLateLeavesTheNextSheetOpen() {
    ui(
        () -> {
          Overlays overlays = new Overlays(new Pane(), () -> {});
          var _ = new Scene(overlays);
          Pane saved = new Pane();
          Pane next = new Pane();
          overlays.open("Saved", saved, 100);
          overlays.open("Next", next, 100);

          overlays.closeSheetOf(saved);
          assertThat(overlays.hasSheet()).isTrue();
          overlays.closeSheetOf(next);
          assertThat(overlays.hasSheet()).isFalse();
        });
  }
}
