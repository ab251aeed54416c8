package dev.consilium.desktop.composer;

import static java.util.stream.Collectors.joining;

import dev.consilium.Rooms;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.experts.Expert;
import dev.consilium.room.RoomEvent;
import java.util.List;
import java.util.concurrent.Callable;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The line under the problem: a panel that suits it, or whom it would wake. Empty for neither. */
final class SuggestionViewModel {
  private record Suggestion(String text, List<Expert> panel) {}

  private static final Suggestion NONE = new Suggestion("", List.of());

  private final ExpertsViewModel experts;
  private final Rooms rooms;
  private final Background background;
  private final Latest<Suggestion> loading = new Latest<>();
  private final ObjectProperty<Suggestion> shown = new SimpleObjectProperty<>(NONE);

  SuggestionViewModel(ExpertsViewModel experts, Rooms rooms, Background background) {
    this.experts = experts;
    this.rooms = rooms;
    this.background = background;
  }

  /** Says nothing if those who suit it are seated already. */
  void suggestPanel(String problem) {
    List<Expert> seated = experts.seated().getValue();
    show(
        () -> {
          List<Expert> panel = problem.isBlank() ? List.of() : experts.suggest(problem);
          return seated.containsAll(panel)
              ? NONE
              : new Suggestion(
                  Messages.get("composer.suggestion", ExpertsViewModel.names(panel)), panel);
        });
  }

  void sayWhoWakes(String question) {
    show(() -> question.isBlank() ? NONE : waking(rooms.wouldWake(question)));
  }

  private Suggestion waking(List<RoomEvent.Woken> woken) {
    String reasons =
        woken.stream()
            .map(each -> rooms.label(each.expert()) + " (" + each.why() + ")")
            .collect(joining(", "));
    return woken.isEmpty()
        ? NONE
        : new Suggestion(Messages.get("composer.wakes", reasons), List.of());
  }

  /** It also drops a suggestion that is on its way. */
  void clear() {
    show(() -> NONE);
  }

  private void show(Callable<Suggestion> work) {
    loading.fetch(work, shown::set, background.notices());
  }

  ObservableValue<String> text() {
    return shown.map(Suggestion::text);
  }

  /** Seats the panel, if the line suggests one. */
  void accept() {
    if (!shown.get().panel().isEmpty()) {
      experts.seat(shown.get().panel());
    }
  }
}
