package dev.consilium.desktop.kit;

import dev.consilium.desktop.drafts.Drafts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.HBox;

/** Ties one form's values to the window's drafts, so that what is typed outlives the form. */
public final class Unsaved {
  private final Drafts drafts;
  private final String form;
  private final List<Runnable> resets = new ArrayList<>();
  private final Map<String, String> typedKeys = new HashMap<>();
  private final BooleanProperty changed = new SimpleBooleanProperty();

  public Unsaved(Drafts drafts, String form) {
    this.drafts = drafts;
    this.form = form;
  }

  /** Call it while {@code field} shows the saved value: it puts back what was typed over that. */
  public void keep(String name, TextInputControl field) {
    switch (field) {
      case PasswordField _ -> keepKey(name, field.textProperty());
      case TextField _ -> keepLine(name, field.textProperty());
      default -> keepText(name, field.textProperty());
    }
  }

  public void keepText(String name, Property<String> text) {
    keep(name, text, typed -> typed);
  }

  public void keepLine(String name, Property<String> line) {
    // Two windows' texts are joined by a blank line, which a single line would swallow.
    keep(name, line, typed -> typed.replace("\n\n", " "));
  }

  public <T> void keep(String name, Property<T> value, Function<String, T> parse) {
    T saved = value.getValue();
    resets.add(() -> value.setValue(saved));
    Runnable record =
        () -> {
          T now = value.getValue();
          drafts.changeForm(
              form,
              fields ->
                  fields.compute(
                      name, (_, _) -> now == null || now.equals(saved) ? null : "" + now));
          update();
        };
    String typed = drafts.form(form).get(name);
    if (typed != null) {
      value.setValue(parse.apply(typed));
      record.run();
    }
    value.subscribe((_, _) -> record.run());
  }

  /** Keeps it in memory only. */
  public void keepKey(String name, Property<String> key) {
    String saved = key.getValue();
    resets.add(() -> key.setValue(saved));
    key.subscribe(
        (_, now) -> {
          for (Map<String, String> keys : List.of(drafts.keys(), typedKeys)) {
            keys.compute(name, (_, _) -> now.equals(saved) ? null : now);
          }
          update();
        });
    key.setValue(drafts.keys().getOrDefault(name, saved));
  }

  private void update() {
    changed.set(!drafts.form(form).isEmpty() || !typedKeys.isEmpty());
  }

  /** Call it on sending the form, and run the result on success. What is typed meanwhile stays. */
  public Runnable onceUsed() {
    Map<String, String> sent = drafts.form(form);
    Map<String, String> sentKeys = Map.copyOf(typedKeys);
    return () -> {
      drafts.changeForm(form, fields -> sent.forEach(fields::remove));
      sentKeys.forEach(drafts.keys()::remove);
    };
  }

  public void discard() {
    resets.forEach(Runnable::run);
    drafts.changeForm(form, Map::clear);
    update();
  }

  /** Shows while the form differs from what is saved, so that an edit is not taken for that. */
  public Node reminder() {
    Button discard = Views.button(Messages.get("unsaved.discard"), this::discard, "option");
    discard.setId("discard");
    HBox row =
        Views.styled(
            new HBox(Views.tag(Messages.get("unsaved.note"), "overridden"), discard), "row");
    row.setMinWidth(HBox.USE_PREF_SIZE);
    changed.subscribe(shown -> Views.show(row, shown));
    return row;
  }
}
