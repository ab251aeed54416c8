package dev.consilium.desktop.composer;

import dev.consilium.PanelRequest;
import dev.consilium.desktop.drafts.Drafts;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The user's own options for the problem being written, which are always those of its draft. */
final class NamedOptionsViewModel {
  private final Drafts drafts;
  private final ObjectProperty<List<String>> typed = new SimpleObjectProperty<>(List.of());
  private final BooleanProperty open = new SimpleBooleanProperty();
  private final Runnable unwatch;
  private String session = Drafts.NEW;

  NamedOptionsViewModel(Drafts drafts) {
    this.drafts = drafts;
    unwatch = drafts.watch(this::load);
    load();
  }

  void show(String next) {
    session = next;
    open.set(false);
    load();
  }

  /** Options that would be sent are never out of sight. */
  private void load() {
    typed.set(drafts.of(session).options());
    open.set(open.get() || !drafts.of(session).namedOptions().isEmpty());
  }

  /** Whether the fields are shown. */
  ObservableValue<Boolean> open() {
    return open;
  }

  /** Opens the fields, or closes them if they are empty. */
  void toggle() {
    open.set(!open.get());
    load();
  }

  /** The text of each field: two at first, and an empty one for as long as there is room. */
  ObservableValue<List<String>> fields() {
    return typed.map(
        names -> {
          List<String> fields = new ArrayList<>(names);
          while (fields.size() < Math.clamp(names.size() + 1L, 2, PanelRequest.MOST_OPTIONS)) {
            fields.add("");
          }
          return fields;
        });
  }

  void type(int field, String text) {
    List<String> names = new ArrayList<>(fields().getValue());
    names.set(field, text);
    drafts.change(session, draft -> draft.withOptions(names));
  }

  void dispose() {
    unwatch.run();
  }
}
