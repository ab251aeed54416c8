package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Segments;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.report.Format;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;

/** Shows an export as it will read, to be copied or saved. */
final class ExportSheet extends VBox {
  @FXML private VBox exportHead;
  @FXML private Label purpose;
  @FXML private StackPane exportStage;
  @FXML private Label exportProblem;
  @FXML private HBox exportOptions;
  @FXML private Label destination;
  @FXML private CheckBox wholeSession;
  @FXML private CheckBox fullDeliberation;
  @FXML private CheckBox copyImages;
  @FXML private Button setStatus;
  @FXML private Button copyExport;
  @FXML private Label folderName;
  @FXML private TextField folder;
  @FXML private Button confirm;

  private final ExportViewModel export;
  private final MarkdownView preview;
  private StringProperty boundFolder = new SimpleStringProperty();

  ExportSheet(
      ExportViewModel export, Links links, Runnable onSetStatus, BiConsumer<Node, Path> onSaved) {
    this.export = export;
    Views.load(this);
    preview = Views.styled(new MarkdownView(links::follow), "reading");
    exportStage.getChildren().addFirst(preview);
    exportHead
        .getChildren()
        .addFirst(new Segments<>("format", export.formats(), this::name, export.format()));
    wholeSession.selectedProperty().bindBidirectional(export.wholeSession());
    fullDeliberation.selectedProperty().bindBidirectional(export.full());
    copyImages.selectedProperty().bindBidirectional(export.images());
    exportProblem.textProperty().bind(export.problem());
    confirm.disableProperty().bind(export.problem().map(problem -> !problem.isEmpty()));
    export.format().subscribe(this::offer);
    export
        .preview()
        .subscribe(
            ready -> {
              ready.ifPresentOrElse(
                  each -> preview.setText(each.markdown()), () -> preview.reset(""));
              destination.setText(ready.map(ExportPreview::destination).orElse(""));
              copyExport.setDisable(ready.isEmpty());
              copyExport.setText(Messages.get("action.copy"));
            });
    setStatus.setOnAction(_ -> onSetStatus.run());
    confirm.setOnAction(_ -> export.save(file -> onSaved.accept(this, file)));
    folder.setOnAction(_ -> confirm.fire());
  }

  private String name(Format format) {
    return switch (format) {
      case BRIEF -> Messages.get("export.brief");
      case MARKDOWN ->
          export.isRoom() ? Messages.get("export.transcript") : Messages.get("export.markdown");
      case ADR -> Messages.get("export.adr");
      case HTML -> Messages.get("export.html");
      case JSON -> Messages.get("export.json");
    };
  }

  private void offer(Format format) {
    purpose.setText(
        switch (format) {
          case BRIEF -> Messages.get("export.briefUse");
          case MARKDOWN -> Messages.get("export.markdownUse");
          case ADR -> Messages.get("export.adrUse");
          case HTML -> Messages.get("export.htmlUse");
          case JSON -> Messages.get("export.jsonUse");
        });
    boolean isOfDecision = ExportViewModel.isOfDecision(format);
    Views.show(exportOptions, !isOfDecision && !export.isRoom());
    Views.show(destination, format == Format.ADR);
    Views.show(copyImages, format == Format.MARKDOWN);
    setStatus.setVisible(isOfDecision && export.hasDecision());
    folderName.setText(
        export.goesToRepository()
            ? Messages.get("export.repositoryFolder")
            : Messages.get("export.folder"));
    folder.textProperty().unbindBidirectional(boundFolder);
    boundFolder = export.folder();
    folder.textProperty().bindBidirectional(boundFolder);
  }

  @FXML
  void copy() {
    export.copy();
    copyExport.setText(Messages.get("export.copied"));
  }

  @FXML
  void chooseFolder() {
    Optional.ofNullable(new DirectoryChooser().showDialog(getScene().getWindow()))
        .map(File::getPath)
        .ifPresent(folder::setText);
  }

  void dispose() {
    export.close();
    preview.dispose();
  }
}
