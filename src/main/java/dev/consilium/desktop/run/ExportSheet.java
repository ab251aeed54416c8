package dev.consilium.desktop.run;

import static java.util.Objects.requireNonNull;

import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.desktop.kit.Views;
import dev.consilium.report.Format;
import dev.consilium.sessions.Entry;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;

/** Asks what to export and where, then writes it. */
public final class ExportSheet {
  private final ComboBox<String> format = new ComboBox<>();
  private final Map<String, Format> formats = new LinkedHashMap<>();
  private final CheckBox session = new CheckBox(Messages.get("export.session"));
  private final CheckBox full = new CheckBox(Messages.get("export.full"));
  private final CheckBox images = new CheckBox(Messages.get("export.images"));
  private final TextField folder = new TextField();
  private final Desk desk;
  private final Unsaved unsaved;

  private ExportSheet(Desk desk, Format initial) {
    this.desk = desk;
    formats.put(Messages.get("export.markdown"), Format.MARKDOWN);
    formats.put(Messages.get("export.html"), Format.HTML);
    formats.put(Messages.get("export.json"), Format.JSON);
    formats.put(Messages.get("export.adr"), Format.ADR);
    format.getItems().addAll(formats.keySet());
    format.getSelectionModel().select(List.copyOf(formats.values()).indexOf(initial));
    session
        .disableProperty()
        .bind(format.valueProperty().map(name -> formats.get(name) == Format.ADR));
    full.disableProperty().bind(session.disableProperty());
    format.setId("format");
    format.setMaxWidth(Double.MAX_VALUE);
    images
        .disableProperty()
        .bind(format.valueProperty().map(name -> formats.get(name) != Format.MARKDOWN));
    folder.setId("folder");
    folder.setText(desk.consilium().setup().settings().home().folder("outputs").toString());
    unsaved = desk.unsaved("export");
    unsaved.keep("folder", folder);
    HBox.setHgrow(folder, Priority.ALWAYS);
  }

  public static void open(Desk desk, Entry entry, Format initial) {
    new ExportSheet(desk, initial).show(entry);
  }

  private void show(Entry entry) {
    VBox form = new VBox(11, format);
    if (!entry.isRoom()) {
      form.getChildren().addAll(session, full, images);
    }
    form.getChildren()
        .add(new HBox(8, folder, Views.button(Messages.get("export.choose"), this::chooseFolder)));
    desk.overlays()
        .ask(
            Messages.get("export.title"),
            form,
            Messages.get("export.title"),
            () ->
                save(session.isSelected() && !session.isDisable() ? entry.session() : entry.id()));
  }

  private void chooseFolder() {
    Optional.ofNullable(new DirectoryChooser().showDialog(folder.getScene().getWindow()))
        .map(File::getPath)
        .ifPresent(folder::setText);
  }

  private void save(String id) {
    Format form = requireNonNull(formats.get(format.getValue()));
    boolean everything = full.isSelected();
    boolean pictures = images.isSelected();
    String place = folder.getText();
    Runnable used = unsaved.onceUsed();
    desk.fetch(
        () ->
            desk.consilium()
                .report(id)
                .full(everything)
                .images(pictures)
                .saveIn(Path.of(place), null, form),
        file -> {
          used.run();
          desk.overlays()
              .notify(
                  Messages.get("export.saved", file),
                  Views.button(
                      Messages.get("attach.open"),
                      () -> desk.browser().accept(file.toUri().toString()),
                      "small"));
        });
  }
}
