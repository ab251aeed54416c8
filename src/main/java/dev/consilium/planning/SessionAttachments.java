package dev.consilium.planning;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Intake;
import dev.consilium.repository.Codebase;
import dev.consilium.run.Material;
import dev.consilium.run.RunSpec;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Decides which attachments a turn has: the session's earlier ones, and those of its request. */
final class SessionAttachments {
  private SessionAttachments() {}

  /** {@code notes} gains what the user should know. */
  static List<Attachment> of(PanelOrder order, Optional<RunSpec> earlier, List<String> notes) {
    Set<String> without = new HashSet<>(order.without());
    Optional<Material> before = earlier.map(RunSpec::material);
    before.flatMap(Material::repository).map(Codebase::name).ifPresent(without::remove);
    return of(before.map(Material::attachments).orElse(List.of()), order.intakes(), without, notes);
  }

  static List<Attachment> of(
      List<Attachment> before, List<Intake> intakes, Set<String> without, List<String> notes) {
    Intake added =
        new Intake(
            all(intakes, Intake::attachments),
            all(intakes, Intake::notes),
            all(intakes, Intake::folders));
    notes.addAll(added.notes());
    List<Attachment> offered = added.addedTo(before, notes::add);
    List<Attachment> kept = new ArrayList<>(offered);
    for (String unwanted : without) {
      // The user may know an attachment by the name that it had until this turn.
      List<Attachment> meant =
          Stream.concat(before.stream(), offered.stream())
              .filter(a -> a.name().equals(unwanted) || a.name().startsWith(unwanted + "/"))
              .toList();
      if (meant.isEmpty()) {
        throw unknown(unwanted, offered);
      }
      kept.removeIf(attachment -> meant.stream().anyMatch(attachment::isVersionOf));
    }
    if (kept.size() > Attachments.MOST_FILES) {
      throw new InputException(
          "That makes "
              + kept.size()
              + " attachments, over the limit of "
              + Attachments.MOST_FILES
              + ": leave some out.");
    }
    return List.copyOf(kept);
  }

  private static <T> List<T> all(List<Intake> intakes, Function<Intake, List<T>> part) {
    return intakes.stream().map(part).flatMap(List::stream).toList();
  }

  private static InputException unknown(String name, List<Attachment> offered) {
    String names = String.join(", ", offered.stream().map(Attachment::name).toList());
    return new InputException(
        "There is no attachment \"%s\" to leave out: there %s."
            .formatted(name, names.isEmpty() ? "are none" : "is " + Words.excerpt(names, 200)));
  }
}
