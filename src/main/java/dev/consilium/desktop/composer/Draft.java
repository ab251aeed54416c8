package dev.consilium.desktop.composer;

import dev.consilium.attachments.Attachment;
import java.util.List;

/** An unsent problem and its attachments. */
public record Draft(String text, List<Attachment> attachments) {
  public static final Draft EMPTY = new Draft("", List.of());
}
