package dev.consilium.desktop.experts;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.experts.ExpertLibrary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Toggle;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lists the experts and sets, with an editor for the one that is chosen. */
public final class ExpertsSheet extends BorderPane {
  private final Desk desk;
  private final ExpertLibrary library;
  private final ToggleGroup group = new ToggleGroup();
  private ExpertCatalog catalog;
  private final VBox index = Views.styled(new VBox(), "index");

  private ExpertsSheet(Desk desk) {
    this.desk = desk;
    library = desk.consilium().experts();
    ScrollPane scroll = Views.styled(new ScrollPane(index), "index-scroll");
    scroll.setFitToWidth(true);
    setLeft(scroll);
    setMinHeight(0);
    reload(Edited.latest(desk.drafts()));
  }

  public static void open(Desk desk, Runnable onClosed) {
    desk.overlays().open(Messages.get("editor.sheet"), new ExpertsSheet(desk), 960, 720, onClosed);
  }

  private void reload(Optional<Edited> chosen) {
    catalog = library.catalog();
    group.getToggles().clear();
    index
        .getChildren()
        .setAll(
            heading(
                Messages.get("picker.experts"),
                "newExpert",
                Messages.get("editor.newExpert"),
                () -> edit(new Edited(Edited.Kind.EXPERT, ""))));
    catalog
        .experts()
        .forEach(
            e -> entry(new Edited(Edited.Kind.EXPERT, e.id()), e.label(), new Avatar(e, "tiny")));
    index
        .getChildren()
        .add(
            heading(
                Messages.get("picker.sets"),
                "newSet",
                Messages.get("editor.newSet"),
                () -> edit(new Edited(Edited.Kind.SET, ""))));
    catalog
        .sets()
        .keySet()
        .forEach(
            name -> entry(new Edited(Edited.Kind.SET, name), name, new FontIcon(Feather.USERS)));
    edit(
        chosen
            .filter(edited -> entryOf(edited).isPresent() || hasText(edited))
            .orElse((Edited) group.getToggles().getFirst().getUserData()));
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

  private void entry(Edited edited, String text, Node icon) {
    ToggleButton entry = Views.styled(new ToggleButton(text, icon), "option");
    entry.setMnemonicParsing(false);
    entry.setUserData(edited);
    entry.setToggleGroup(group);
    entry.setMaxWidth(Double.MAX_VALUE);
    entry.setOnAction(_ -> edit(edited));
    index.getChildren().add(entry);
  }

  private Optional<Toggle> entryOf(Edited edited) {
    return group.getToggles().stream()
        .filter(entry -> edited.equals(entry.getUserData()))
        .findAny();
  }

  private boolean hasText(Edited edited) {
    return !desk.drafts().form(edited.form()).isEmpty();
  }

  private void edit(Edited edited) {
    group.selectToggle(entryOf(edited).orElse(null));
    Unsaved unsaved = desk.unsaved(edited.form());
    Optional<Expert> expert = catalog.find(edited.id()).filter(_ -> !edited.id().isEmpty());
    setCenter(
        switch (edited.kind()) {
          case EXPERT -> new ExpertEditor(this, library, expert.orElse(blank("user")), unsaved);
          case EXPERT_COPY ->
              new ExpertEditor(
                  this, library, blank(expert.map(Expert::icon).orElse("user")), unsaved);
          case SET -> new SetEditor(this, library, catalog, edited.id(), unsaved);
          case SET_COPY -> new SetEditor(this, library, catalog, "", unsaved);
        });
  }

  private static Expert blank(String icon) {
    return new Expert("", "", "", "", List.of(), icon, 0, null, "");
  }

  /** Begins a copy with {@code fields}, or goes back to the one that was begun before. */
  void duplicate(Edited copy, Map<String, String> fields) {
    if (!hasText(copy)) {
      desk.drafts().changeForm(copy.form(), typed -> typed.putAll(fields));
    }
    edit(copy);
  }

  /**
   * Writes to the library and then shows {@code next}, or shows in {@code problem} why it could
   * not.
   */
  void change(Runnable write, Unsaved unsaved, Edited next, Label problem) {
    Runnable used = unsaved.onceUsed();
    desk.fetch(
        Executors.callable(write, true),
        _ -> {
          used.run();
          reload(Optional.of(next));
        },
        problem::setText);
  }

  void offerUndo(String name, Runnable restore) {
    desk.overlays()
        .notify(
            Messages.get("notice.deleted", name),
            Views.button(
                Messages.get("action.undo"),
                () -> desk.perform(restore, () -> reload(Optional.empty())),
                "small"));
  }
}
