package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/** The embedded models to choose from, and the download of one. */
final class LocalModelBox extends VBox {
  @FXML private ToggleGroup choice;
  @FXML private VBox offers;
  @FXML private Button download;
  @FXML private ProgressBar downloaded;
  @FXML private FeedbackLabel downloadStatus;

  private final LocalModelViewModel model;

  LocalModelBox(LocalModelViewModel model, Runnable onReady) {
    this.model = model;
    Views.load(this);
    model.offers.subscribe(this::listOffers);
    listOffers();
    model.chosen.subscribe(_ -> markChosen());
    offers.disableProperty().bind(model.downloading);
    download.textProperty().bind(model.action);
    download.disableProperty().bind(model.chosen.isNull());
    download.setOnAction(_ -> model.act(onReady));
    downloaded.visibleProperty().bind(model.downloading);
    downloaded.progressProperty().bind(model.progress);
    downloadStatus.bind(model.status);
  }

  private void listOffers() {
    choice.getToggles().clear();
    offers.getChildren().setAll(model.offers.stream().map(this::option).toList());
    markChosen();
  }

  private RadioButton option(LocalModelViewModel.Offer offer) {
    RadioButton option = new RadioButton(offer.text());
    option.setMnemonicParsing(false);
    option.setUserData(offer);
    option.setToggleGroup(choice);
    // The arrow keys select an option without firing it.
    option
        .selectedProperty()
        .subscribe(
            selected -> {
              if (selected) {
                model.chosen.set(offer);
              }
            });
    return option;
  }

  private void markChosen() {
    choice.getToggles().stream()
        .filter(option -> option.getUserData().equals(model.chosen.get()))
        .forEach(choice::selectToggle);
  }
}
