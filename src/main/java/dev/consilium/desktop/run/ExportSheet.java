package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.report.Format;
import java.io.File;
import java.util.Arrays;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Asks what to export and where. */
final class ExportSheet extends VBox {
  @FXML private ComboBox<Format> format;
  @FXML private VBox exportOptions;
  @FXML private CheckBox wholeSession;
  @FXML private CheckBox fullDeliberation;
  @FXML private CheckBox copyImages;
  @FXML private TextField folder;

  ExportSheet(ExportViewModel export) {
    Views.load(this);
    format.getItems().setAll(Format.values());
    format.setConverter(new FormatNames());
    format.valueProperty().bindBidirectional(export.format());
    Views.show(exportOptions, export.hasOptions());
    wholeSession.selectedProperty().bindBidirectional(export.wholeSession());
    wholeSession.disableProperty().bind(export.hasFixedScope());
    fullDeliberation.selectedProperty().bindBidirectional(export.full());
    fullDeliberation.disableProperty().bind(export.hasFixedScope());
    copyImages.selectedProperty().bindBidirectional(export.images());
    copyImages.disableProperty().bind(export.canCopyImages().not());
    folder.textProperty().bindBidirectional(export.folder());
  }

  @FXML
  void chooseFolder() {
    Optional.ofNullable(new DirectoryChooser().showDialog(getScene().getWindow()))
        .map(File::getPath)
        .ifPresent(folder::setText);
  }

  private static final class FormatNames extends StringConverter<Format> {
    @Override
    public String toString(@Nullable Format format) {
      return switch (format) {
        case BRIEF -> Messages.get("export.brief");
        case null -> "";
        case MARKDOWN -> Messages.get("export.markdown");
        case HTML -> Messages.get("export.html");
        case JSON -> Messages.get("export.json");
        case ADR -> Messages.get("export.adr");
      };
    }

    @Override
    public Format fromString(String name) {
      return Arrays.stream(Format.values())
          .filter(format -> toString(format).equals(name))
          .findFirst()
          .orElseThrow();
    }
  }
}
