package dev.consilium.desktop.shell;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.io.File;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.StackPane;

/** Takes files that are dropped anywhere on the window, and says so while they hover. */
final class DropZone extends StackPane {
  DropZone(StackPane window, Consumer<List<File>> onFiles) {
    super(Views.label(Messages.get("attach.drop"), "hero"));
    getStyleClass().add("drop-zone");
    setMouseTransparent(true);
    setVisible(false);
    window.getChildren().add(this);
    window.addEventFilter(
        DragEvent.DRAG_OVER,
        drag -> {
          if (drag.getDragboard().hasFiles()) {
            drag.acceptTransferModes(TransferMode.COPY);
            setVisible(true);
            drag.consume();
          }
        });
    window.addEventHandler(DragEvent.DRAG_EXITED, _ -> setVisible(false));
    window.addEventFilter(
        DragEvent.DRAG_DROPPED,
        drop -> {
          setVisible(false);
          if (drop.getDragboard().hasFiles()) {
            onFiles.accept(drop.getDragboard().getFiles());
            drop.setDropCompleted(true);
            drop.consume();
          }
        });
  }
}
