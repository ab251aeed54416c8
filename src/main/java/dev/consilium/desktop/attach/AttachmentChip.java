package dev.consilium.desktop.attach;

import dev.consilium.attachments.Attachment;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.io.ByteArrayInputStream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** An attachment's thumbnail, name and size. It opens a preview. */
final class AttachmentChip extends HBox {
  private static final int THUMBNAIL = 30;

  AttachmentChip(Previews previews, Attachment attachment, @Nullable Runnable onRemove) {
    StackPane thumbnail = Views.styled(new StackPane(new FontIcon(Feather.FILE_TEXT)), "thumbnail");
    Label name = Views.label(attachment.name(), "chip-name");
    name.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
    Button open = Views.button("", () -> previews.open(attachment), "option", "chip-open");
    open.setGraphic(
        Views.styled(
            new HBox(thumbnail, new VBox(name, Views.label(attachment.summary(), "footnote"))),
            "row"));
    Views.describe(open, Messages.get("chip.preview", attachment.name()));
    getStyleClass().add("chip");
    getChildren().add(open);
    if (onRemove != null) {
      getChildren()
          .add(
              Views.iconButton(
                  Feather.X, Messages.get("chip.remove", attachment.name()), onRemove));
    }
    if (attachment.kind() != Attachment.Kind.TEXT) {
      previews
          .background()
          .fetch(
              () ->
                  new Image(
                      new ByteArrayInputStream(
                          previews.stored().get().picture(attachment, 1, 4 * THUMBNAIL)),
                      THUMBNAIL,
                      THUMBNAIL,
                      true,
                      true),
              image -> thumbnail.getChildren().setAll(new ImageView(image)),
              _ -> thumbnail.getChildren().setAll(new FontIcon(Feather.ALERT_CIRCLE)));
    }
  }
}
