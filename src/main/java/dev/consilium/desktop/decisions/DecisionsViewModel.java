package dev.consilium.desktop.decisions;

import dev.consilium.Decisions;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.DecisionStatus;
import dev.consilium.support.Words;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The decisions of all sessions, as they are filtered. For the UI thread. */
public final class DecisionsViewModel {
  enum Filter {
    ALL,
    DUE,
    PROPOSED,
    ACCEPTED,
    OVERRIDDEN,
    SUPERSEDED;

    boolean admits(Decision decision) {
      return switch (this) {
        case ALL -> true;
        case DUE -> decision.isDue();
        default -> decision.disposition().status() == DecisionStatus.valueOf(name());
      };
    }
  }

  private record Listing(List<Decision> all, int due) {}

  final ObjectProperty<Filter> filter = new SimpleObjectProperty<>(Filter.ALL);
  final StringProperty words = new SimpleStringProperty("");
  final Checklist checklist;

  private final Decisions decisions;
  private final Latest<Listing> loading = new Latest<>();
  private final ObservableList<Decision> listed = FXCollections.observableArrayList();
  private final ObjectProperty<Integer> due = new SimpleObjectProperty<>(0);
  private final StringProperty summary = new SimpleStringProperty("");
  private final StringProperty placeholder =
      new SimpleStringProperty(Messages.get("sidebar.loading"));
  private List<Decision> all = List.of();

  public DecisionsViewModel(Decisions decisions, Background background) {
    this.decisions = decisions;
    checklist = new Checklist(decisions, background);
    filter.subscribe(this::narrow);
    words.subscribe(this::narrow);
  }

  public void refresh() {
    loading.fetch(
        () -> {
          List<Decision> now = decisions.list();
          return new Listing(now, (int) now.stream().filter(Decision::isDue).count());
        },
        now -> {
          all = now.all();
          due.set(now.due());
          summary.set(
              all.isEmpty()
                  ? ""
                  : Words.count(all.size(), "decision")
                      + (now.due() == 0
                          ? ""
                          : " · " + Messages.get("decisions.dueCount", now.due())));
          narrow();
        },
        placeholder::set);
  }

  private void narrow() {
    placeholder.set(
        all.isEmpty()
            ? Messages.get("decisions.empty")
            : filter.get() == Filter.DUE && due.get() == 0
                ? Messages.get("decisions.noneDue")
                : Messages.get("sidebar.noMatch"));
    List<Decision> wanted =
        all.stream()
            .filter(filter.get()::admits)
            .filter(each -> words.get().isBlank() || DecisionText.has(each, words.get()))
            .toList();
    if (wanted.size() != listed.size()) {
      listed.setAll(wanted);
    }
    // One at a time, which leaves the list's scroll and focus where they are.
    for (int i = 0; i < wanted.size(); i++) {
      if (!wanted.get(i).equals(listed.get(i))) {
        listed.set(i, wanted.get(i));
      }
    }
  }

  /** How many are due for another look, whatever the filter. */
  public ObservableValue<Integer> due() {
    return due;
  }

  /** The title of the decision with this id, or a record's name; empty for one that was deleted. */
  String titleOf(String other) {
    return all.stream()
        .filter(each -> each.entry().id().equals(other))
        .findFirst()
        .map(Decision::title)
        .orElse(other.contains(".") ? other : "");
  }

  ObservableList<Decision> listed() {
    return listed;
  }

  ObservableValue<String> summary() {
    return summary;
  }

  ObservableValue<String> placeholder() {
    return placeholder;
  }
}
