package dev.consilium.run;

import dev.consilium.attachments.Attachment;
import java.util.List;

/**
 * What the experts read besides the problem, fixed when the consultation starts.
 *
 * @param history the session's earlier turns
 * @param linked the transcripts and runs that the problem links to
 */
public record Material(String history, String linked, List<Attachment> attachments) {
  public static final Material NONE = new Material("", "", List.of());
}
