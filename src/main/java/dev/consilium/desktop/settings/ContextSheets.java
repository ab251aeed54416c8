package dev.consilium.desktop.settings;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.desktop.kit.Views;
import dev.consilium.repository.StandingContext;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/**
 * Opens a repository's standing context for editing. What is typed stays until it is saved or
 * discarded.
 */
public record ContextSheets(
    StandingContext files, Drafts drafts, Background background, Overlays overlays) {
  public void open(Path repository, String name, Runnable onSaved) {
    background.fetch(
        () -> ContextViewModel.Stored.read(files, StandingContext.of(repository)),
        stored -> show(stored, name, onSaved));
  }

  private void show(ContextViewModel.Stored stored, String name, Runnable onSaved) {
    Unsaved unsaved = new Unsaved(drafts, "context/" + stored.file());
    ContextViewModel model = new ContextViewModel(stored, unsaved);
    ContextPage page = new ContextPage(model, Messages.get("context.ofRepository"));
    Label problem = Views.wrapped("", "error");
    Button save =
        Views.button(
            Messages.get("action.save"),
            () -> {
              Runnable used = unsaved.onceUsed();
              background.fetch(
                  Executors.callable(model.writing(), true),
                  _ -> {
                    used.run();
                    overlays.closeSheetOf(page);
                    onSaved.run();
                  },
                  problem::setText);
            },
            Styles.ACCENT);
    save.setId("save");
    save.setDisable(!model.isEditable());
    HBox footer =
        Views.styled(
            new HBox(unsaved.reminder(), problem, new Spacer(), save),
            "button-row",
            "sheet-footer");
    overlays.open(Messages.get("context.title", name), new VBox(page, footer), 680);
    page.focus();
  }
}
