package dev.consilium.desktop.run;

import dev.consilium.Runs;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.panel.PanelState;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Everything that a run has taken from this computer, and where it went. */
final class SentPane extends VBox {
  private final MarkdownView text = Views.styled(new MarkdownView(_ -> {}), "reading");
  private final Latest<String> listing = new Latest<>();
  private final Background background;

  SentPane(PanelState run, Runs runs, Background background) {
    this.background = background;
    setId("sent");
    setVgrow(text, Priority.ALWAYS);
    Button copy = Views.button(Messages.get("sent.copy"), () -> copy(run, runs), "small");
    copy.setGraphic(new FontIcon(Feather.COPY));
    getChildren().addAll(text, Views.styled(new HBox(copy), "button-row", "sheet-footer"));
    // A large change has thousands of files, so the list is made off the UI thread.
    listing.fetch(() -> runs.sent(run, false), text::setText, background.notices());
  }

  private void copy(PanelState run, Runs runs) {
    background.fetch(
        () -> runs.sent(run, true),
        all -> {
          Views.copy(all);
          background.notices().accept(Messages.get("answer.copied"));
        });
  }

  void dispose() {
    listing.abandon();
    text.dispose();
  }
}
