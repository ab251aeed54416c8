package dev.consilium.desktop.attach;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Overlays;
import java.util.function.Supplier;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Shows stored attachments, as chips and in a sheet. */
public record Previews(Supplier<Attachments> stored, Background background, Overlays overlays) {
  /** With no {@code onRemove} it has no cross. */
  public Node chip(Attachment attachment, @Nullable Runnable onRemove) {
    return new AttachmentChip(this, attachment, onRemove);
  }

  /**
   * Opens at a page, or at a line of a text file, from 1. {@code quotation} is shown beneath it.
   */
  public void open(Attachment attachment, int place, String quotation) {
    overlays.open(
        attachment.name(), new Preview(this, attachment, place, quotation), 900, 900, () -> {});
  }
}
