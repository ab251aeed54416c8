package dev.consilium.desktop.experts;

import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.experts.ExpertLibrary;
import dev.consilium.support.Controls;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lists the experts and sets, with an editor for the one that is chosen. */
public final class ExpertsSheet extends BorderPane {
  @FXML private ToggleGroup entries;
  @FXML private VBox brokenFiles;
  @FXML private Label brokenFilesText;
  @FXML private VBox index;
  @FXML private HBox expertsHeading;
  @FXML private HBox setsHeading;
  @FXML private Button newExpert;
  @FXML private Button newSet;
  @FXML private BorderPane editing;
  @FXML private HBox footer;
  @FXML private Label problem;
  @FXML private Button delete;
  @FXML private Button duplicate;

  private final ExpertsViewModel model;
  private final Overlays overlays;

  private ExpertsSheet(ExpertsViewModel model, Overlays overlays) {
    this.model = model;
    this.overlays = overlays;
    Views.load(this);
    Views.describe(newExpert, Messages.get("editor.newExpert"));
    Views.describe(newSet, Messages.get("editor.newSet"));
    newExpert.setOnAction(_ -> model.newExpert());
    newSet.setOnAction(_ -> model.newSet());
    duplicate.setOnAction(_ -> model.duplicate());
    delete.setOnAction(_ -> model.delete(this::offerUndo));
    model.stored.subscribe(stored -> list(stored.catalog()));
    model.editor.subscribe(this::show);
  }

  /** Opens once the library has been read. */
  public static void open(
      Overlays overlays,
      ExpertLibrary library,
      Drafts drafts,
      Background background,
      Runnable onClosed) {
    background.fetch(
        () -> ExpertsViewModel.Stored.read(library),
        stored -> {
          ExpertsViewModel model = new ExpertsViewModel(stored, library, drafts, background);
          overlays.open(
              Messages.get("editor.sheet"), new ExpertsSheet(model, overlays), 960, 720, onClosed);
        });
  }

  private void list(ExpertCatalog catalog) {
    entries.getToggles().clear();
    index.getChildren().setAll(expertsHeading);
    for (Expert expert : catalog.experts()) {
      addEntry(
          new Edited(Edited.Kind.EXPERT, expert.id()), expert.label(), new Avatar(expert, "tiny"));
    }
    index.getChildren().add(setsHeading);
    for (String name : catalog.sets().keySet()) {
      addEntry(
          new Edited(Edited.Kind.SET, name),
          ExpertCatalog.titleOfSet(name),
          new FontIcon(Feather.USERS));
    }
    brokenFilesText.setText(Controls.removed(String.join("\n", catalog.problems())));
    Views.show(brokenFiles, !catalog.problems().isEmpty());
  }

  private void addEntry(Edited edited, String text, Node icon) {
    ToggleButton entry = Views.styled(new ToggleButton(text, icon), "option");
    entry.setMnemonicParsing(false);
    entry.setUserData(edited);
    entry.setToggleGroup(entries);
    entry.setMaxWidth(Double.MAX_VALUE);
    entry.setOnAction(_ -> model.edit(edited));
    index.getChildren().add(entry);
  }

  private void show(EditorViewModel editor) {
    entries.selectToggle(
        entries.getToggles().stream()
            .filter(entry -> editor.edited.equals(entry.getUserData()))
            .findAny()
            .orElse(null));
    editing.setCenter(
        switch (editor) {
          case ExpertViewModel expert -> new ExpertEditor(expert);
          case SetViewModel set -> new SetEditor(set);
        });
    footer.getChildren().set(0, editor.unsaved.reminder());
    problem.textProperty().bind(editor.problem);
    delete.setText(
        editor.isBuiltIn() ? Messages.get("action.reset") : Messages.get("action.delete"));
    Views.show(delete, editor.isOwn());
    Views.show(duplicate, editor.isSaved());
  }

  private void offerUndo(String name, Runnable undo) {
    overlays.notify(
        Messages.get("notice.deleted", name),
        Views.button(Messages.get("action.undo"), undo, "small"));
  }

  @FXML
  void save() {
    model.save();
  }
}
