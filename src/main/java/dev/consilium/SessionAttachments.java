package dev.consilium;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Intake;
import dev.consilium.run.RunSpec;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which attachments a turn has: the session's earlier ones, and those of its request. */
final class SessionAttachments {
  private SessionAttachments() {}

  /** {@code notes} gains what the user should know. */
  static List<Attachment> of(PanelRequest request, Optional<RunSpec> earlier, List<String> notes) {
    Map<String, Attachment> byName = new LinkedHashMap<>();
    earlier.ifPresent(
        before -> before.material().attachments().forEach(old -> byName.put(old.name(), old)));
    for (Intake intake : request.intakes) {
      notes.addAll(intake.notes());
      for (Attachment attachment : intake.attachments()) {
        Attachment old = byName.put(attachment.name(), attachment);
        if (old != null && !old.equals(attachment)) {
          notes.add(attachment.name() + " replaces the session's earlier version.");
        }
      }
    }
    for (String unwanted : request.without) {
      if (!byName
          .keySet()
          .removeIf(name -> name.equals(unwanted) || name.startsWith(unwanted + "/"))) {
        throw new InputException(
            "There is no attachment \"%s\" to leave out: there %s."
                .formatted(
                    unwanted,
                    byName.isEmpty()
                        ? "are none"
                        : "is " + Words.excerpt(String.join(", ", byName.keySet()), 200)));
      }
    }
    if (byName.size() > Attachments.MOST_FILES) {
      throw new InputException(
          "That makes "
              + byName.size()
              + " attachments, over the limit of "
              + Attachments.MOST_FILES
              + ": leave some out.");
    }
    return List.copyOf(byName.values());
  }
}
