package dev.consilium.desktop.experts;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.experts.ExpertLibrary;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** One set of experts as a form. Saving under a new name makes a copy. */
final class SetEditor extends VBox {
  SetEditor(
      ExpertsSheet sheet,
      ExpertLibrary library,
      ExpertCatalog catalog,
      String name,
      Unsaved unsaved) {
    List<Expert> members = catalog.sets().getOrDefault(name, List.of());
    TextField title = new TextField(name);
    title.setId("setName");
    unsaved.keep(title.getId(), title);
    Map<Expert, CheckBox> boxes = new LinkedHashMap<>();
    for (Expert expert : catalog.experts()) {
      CheckBox box = new CheckBox(expert.label());
      box.setId("member-" + expert.id());
      box.setMnemonicParsing(false);
      box.setGraphic(new Avatar(expert, "tiny"));
      box.setSelected(members.contains(expert));
      unsaved.keep(box.getId(), box.selectedProperty(), Boolean::valueOf);
      boxes.put(expert, box);
    }
    Supplier<List<Expert>> ticked =
        () ->
            boxes.entrySet().stream()
                .filter(box -> box.getValue().isSelected())
                .map(Map.Entry::getKey)
                .toList();
    Form form = new Form();
    form.row(Messages.get("editor.name"), title);
    form.row(
        Messages.get("picker.experts"),
        Views.styled(new VBox(9, boxes.values().toArray(Node[]::new)), "form-label"));
    ScrollPane scroll = new ScrollPane(form);
    scroll.setFitToWidth(true);
    setVgrow(scroll, Priority.ALWAYS);

    Label problem = Views.wrapped("", "error");
    boolean builtIn = ExpertCatalog.builtIn().sets().containsKey(name);
    Button delete =
        Views.button(
            builtIn ? Messages.get("action.reset") : Messages.get("action.delete"),
            () -> {
              sheet.change(
                  () -> library.deleteSet(name),
                  unsaved,
                  new Edited(Edited.Kind.SET, name),
                  problem);
              sheet.offerUndo(name, () -> library.saveSet(name, members));
            },
            Styles.DANGER,
            Styles.BUTTON_OUTLINED);
    Views.show(
        delete,
        catalog.sets().containsKey(name)
            && !members.equals(ExpertCatalog.builtIn().sets().get(name)));
    Button duplicate =
        Views.button(
            Messages.get("action.duplicate"),
            () -> {
              Map<String, String> fields = new HashMap<>(Map.of(title.getId(), name + "_copy"));
              boxes.values().stream()
                  .filter(CheckBox::isSelected)
                  .forEach(box -> fields.put(box.getId(), "true"));
              sheet.duplicate(new Edited(Edited.Kind.SET_COPY, name), fields);
            });
    Views.show(duplicate, catalog.sets().containsKey(name));
    Button save =
        Views.button(
            Messages.get("action.save"),
            () -> {
              String chosen = title.getText();
              List<Expert> experts = ticked.get();
              sheet.change(
                  () -> library.saveSet(chosen, experts),
                  unsaved,
                  new Edited(Edited.Kind.SET, ExpertCatalog.normalise(chosen)),
                  problem);
            },
            Styles.ACCENT);
    save.setId("save");
    getChildren()
        .addAll(
            scroll,
            Views.styled(
                new HBox(unsaved.reminder(), problem, new Spacer(), delete, duplicate, save),
                "button-row",
                "sheet-footer"));
  }
}
