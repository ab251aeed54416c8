package dev.consilium.desktop.experts;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.experts.ExpertLibrary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lists the experts and sets, with an editor for the one that is chosen. */
public final class ExpertsSheet extends BorderPane {
  private static final Expert BLANK = new Expert("", "", "", "", List.of(), "user", 0, null, "");

  /** What has been typed and not saved, by expert and field. It outlives the sheet. */
  private static final Map<Desk, Map<List<String>, String>> UNSAVED = new WeakHashMap<>();

  private final Desk desk;
  private final ExpertLibrary library;
  private final VBox index = Views.styled(new VBox(), "index");

  private ExpertsSheet(Desk desk) {
    this.desk = desk;
    library = desk.consilium().experts();
    ScrollPane scroll = Views.styled(new ScrollPane(index), "index-scroll");
    scroll.setFitToWidth(true);
    setLeft(scroll);
    setMinHeight(0);
    reload("");
  }

  public static void open(Desk desk, Runnable onClosed) {
    desk.overlays().open(Messages.get("editor.sheet"), new ExpertsSheet(desk), 960, 720, onClosed);
  }

  private void reload(String chosen) {
    ExpertCatalog catalog = library.catalog();
    ToggleGroup group = new ToggleGroup();
    index
        .getChildren()
        .setAll(
            heading(
                Messages.get("picker.experts"),
                "newExpert",
                Messages.get("editor.newExpert"),
                () -> {
                  group.selectToggle(null);
                  edit(new ExpertEditor(this, library, BLANK));
                }));
    catalog
        .experts()
        .forEach(
            e ->
                entry(
                    group,
                    e.id(),
                    e.label(),
                    new Avatar(e, "tiny"),
                    () -> new ExpertEditor(this, library, e)));
    index
        .getChildren()
        .add(
            heading(
                Messages.get("picker.sets"),
                "newSet",
                Messages.get("editor.newSet"),
                () -> {
                  group.selectToggle(null);
                  edit(new SetEditor(this, library, catalog, "", List.of()));
                }));
    catalog
        .sets()
        .forEach(
            (name, members) ->
                entry(
                    group,
                    name,
                    name,
                    new FontIcon(Feather.USERS),
                    () -> new SetEditor(this, library, catalog, name, members)));
    ((ToggleButton)
            group.getToggles().stream()
                .filter(t -> chosen.equals(t.getUserData()))
                .findFirst()
                .orElse(group.getToggles().getFirst()))
        .fire();
    setTop(
        catalog.problems().isEmpty()
            ? null
            : Views.styled(
                new VBox(Views.wrapped(String.join("\n", catalog.problems()))), "trouble"));
  }

  private static Node heading(String text, String id, String action, Runnable onAdd) {
    Button add = Views.iconButton(Feather.PLUS, action, onAdd);
    add.setId(id);
    return Views.styled(new HBox(Views.label(text, "section-title"), new Spacer(), add), "row");
  }

  private void entry(ToggleGroup group, String id, String text, Node icon, Supplier<Node> editor) {
    ToggleButton entry = Views.styled(new ToggleButton(text, icon), "option");
    entry.setMnemonicParsing(false);
    entry.setUserData(id);
    entry.setToggleGroup(group);
    entry.setMaxWidth(Double.MAX_VALUE);
    entry.setOnAction(
        _ -> {
          entry.setSelected(true);
          edit(editor.get());
        });
    index.getChildren().add(entry);
  }

  void edit(Node editor) {
    setCenter(editor);
  }

  /** Puts back, and goes on remembering, what was typed into an expert's form and not saved. */
  void keepUnsaved(String expert, TextInputControl... fields) {
    for (TextInputControl field : fields) {
      List<String> key = List.of(expert, field.getId());
      field.setText(unsaved().getOrDefault(key, field.getText()));
      field.textProperty().subscribe((_, typed) -> unsaved().put(key, typed));
    }
  }

  void forgetUnsaved(String expert) {
    unsaved().keySet().removeIf(key -> key.getFirst().equals(expert));
  }

  private Map<List<String>, String> unsaved() {
    return UNSAVED.computeIfAbsent(desk, _ -> new HashMap<>());
  }

  /**
   * Writes to the library and then shows {@code id}, or shows in {@code problem} why it could not.
   */
  void change(Runnable write, String id, Label problem) {
    desk.fetch(Executors.callable(write, true), _ -> reload(id), problem::setText);
  }

  void offerUndo(String name, Runnable restore) {
    desk.overlays()
        .notify(
            Messages.get("notice.deleted", name),
            Views.button(
                Messages.get("action.undo"),
                () -> desk.perform(restore, () -> reload("")),
                "small"));
  }
}
