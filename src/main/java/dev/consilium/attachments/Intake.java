package dev.consilium.attachments;

import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * What was read, and a sentence for everything that was left out or changed on the way.
 *
 * @param folders the {@linkplain Attachment#source sources} of the folders that were read whole
 */
public record Intake(List<Attachment> attachments, List<String> notes, List<String> folders) {
  public Intake(List<Attachment> attachments, List<String> notes) {
    this(attachments, notes, List.of());
  }

  /**
   * {@code earlier} with these attachments, under names that tell them apart. A file replaces its
   * own earlier version, and a folder all that was in it. {@code changes} hears of both.
   */
  public List<Attachment> addedTo(List<Attachment> earlier, Consumer<String> changes) {
    List<Attachment> all = new ArrayList<>(earlier);
    List<Attachment> gone = earlier.stream().filter(this::drops).toList();
    all.removeAll(gone);
    if (!gone.isEmpty()) {
      changes.accept(
          "No longer sent, as they are gone from their folder or left out of it: "
              + Words.excerpt(String.join(", ", gone.stream().map(Attachment::name).toList()), 400)
              + ".");
    }
    for (Attachment added : attachments) {
      int place =
          IntStream.range(0, all.size())
              .filter(i -> added.isVersionOf(all.get(i)))
              .findFirst()
              .orElse(-1);
      if (place < 0) {
        all.add(added);
        continue;
      }
      Attachment old = all.get(place);
      // The longer name may be what tells it from another file.
      all.set(place, old.name().length() > added.name().length() ? added.named(old.name()) : added);
      if (!old.hashes().toList().equals(added.hashes().toList())) {
        changes.accept(old.name() + " replaces the session's earlier version.");
      }
    }
    return Names.apart(all);
  }

  private boolean drops(Attachment old) {
    return folders.stream().anyMatch(old::isIn)
        && attachments.stream().noneMatch(added -> added.isVersionOf(old));
  }
}
