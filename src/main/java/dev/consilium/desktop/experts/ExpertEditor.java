package dev.consilium.desktop.experts;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.experts.ExpertLibrary;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** One expert's file as a form. An expert with an empty id has not been saved yet. */
final class ExpertEditor extends VBox {
  @FXML private VBox fields;
  @FXML private TextArea brief;
  @FXML private HBox footer;
  @FXML private Label problem;
  @FXML private Button delete;
  @FXML private Button duplicate;

  private final ExpertsSheet sheet;
  private final ExpertLibrary library;
  private final Expert expert;
  private final Unsaved unsaved;
  private final TextField title;
  private final TextField label;
  private final TextField tags;
  private final TextField model;

  ExpertEditor(ExpertsSheet sheet, ExpertLibrary library, Expert expert, Unsaved unsaved) {
    this.unsaved = unsaved;
    this.sheet = sheet;
    this.library = library;
    this.expert = expert;
    Form form = new Form();
    title = field(form, "expertTitle", Messages.get("editor.title"), expert.title(), "");
    label =
        field(
            form,
            "expertLabel",
            Messages.get("editor.label"),
            expert.label(),
            Messages.get("editor.labelHint"));
    tags =
        field(
            form,
            "expertTags",
            Messages.get("editor.tags"),
            String.join(", ", expert.tags()),
            Messages.get("editor.tagsHint"));
    model =
        field(
            form,
            "expertModel",
            Messages.get("settings.model"),
            requireNonNullElse(expert.model(), ""),
            Messages.get("editor.modelHint"));
    Views.load(this);
    fields.getChildren().addFirst(form);
    brief.setText(expert.brief());
    Views.letTabLeave(brief);
    List.of(title, label, tags, model, brief).forEach(field -> unsaved.keep(field.getId(), field));
    footer.getChildren().addFirst(unsaved.reminder());
    delete.setText(
        ExpertCatalog.builtIn().find(expert.id()).isPresent()
            ? Messages.get("action.reset")
            : Messages.get("action.delete"));
    Views.show(delete, library.isOwn(expert));
    Views.show(duplicate, !expert.id().isEmpty());
  }

  private static TextField field(Form form, String id, String name, String value, String hint) {
    TextField field = new TextField(value);
    field.setId(id);
    field.setPromptText(hint);
    form.row(name, field);
    return field;
  }

  private Expert edited(String id) {
    String name = title.getText();
    List<String> words =
        Arrays.stream(tags.getText().split(","))
            .map(String::strip)
            .filter(tag -> !tag.isEmpty())
            .toList();
    String domain =
        expert.id().isEmpty() ? words.stream().limit(4).collect(joining(", ")) : expert.domain();
    return new Expert(
        id,
        name.strip(),
        StringUtils.defaultIfBlank(label.getText(), name).strip(),
        domain,
        words,
        expert.icon(),
        expert.id().isEmpty() ? Math.floorMod(id.hashCode(), Expert.COLOURS) : expert.colour(),
        StringUtils.trimToNull(model.getText()),
        brief.getText());
  }

  @FXML
  void save() {
    Expert saved = edited(expert.id().isEmpty() ? library.freshId(title.getText()) : expert.id());
    sheet.change(
        () -> library.save(saved), unsaved, new Edited(Edited.Kind.EXPERT, saved.id()), problem);
  }

  @FXML
  void duplicate() {
    sheet.duplicate(
        new Edited(Edited.Kind.EXPERT_COPY, expert.id()),
        Map.of(
            title.getId(), Messages.get("editor.copy", title.getText()),
            tags.getId(), tags.getText(),
            model.getId(), model.getText(),
            brief.getId(), brief.getText()));
  }

  @FXML
  void delete() {
    sheet.change(
        () -> library.delete(expert),
        unsaved,
        new Edited(Edited.Kind.EXPERT, expert.id()),
        problem);
    sheet.offerUndo(expert.label(), () -> library.save(expert));
  }
}
