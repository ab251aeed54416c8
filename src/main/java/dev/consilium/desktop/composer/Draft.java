package dev.consilium.desktop.composer;

import dev.consilium.attachments.Attachment;
import java.util.List;

/** An unsent problem, its attachments, and the names of the session's own that it leaves out. */
public record Draft(String text, List<Attachment> attachments, List<String> without) {
  public static final Draft EMPTY = new Draft("", List.of(), List.of());
}
