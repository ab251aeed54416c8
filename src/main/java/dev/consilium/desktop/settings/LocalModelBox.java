package dev.consilium.desktop.settings;

import dev.consilium.Setup;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.models.embedded.LocalModel;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * Offers the embedded models with their size and speed, and downloads the one that is agreed to.
 */
final class LocalModelBox extends VBox {
  private final Desk desk;
  private final Runnable onReady;
  private final ToggleGroup choice = new ToggleGroup();
  private final ProgressBar bar = new ProgressBar(0);
  private final Label status = Views.wrapped("", "quiet");
  private final Button action;
  private @Nullable Thread download;

  LocalModelBox(Desk desk, Runnable onReady) {
    super(9);
    this.desk = desk;
    this.onReady = onReady;
    action = Views.button("", this::act, "small");
    action.setId("download");
    Setup setup = desk.consilium().setup();
    LocalModel chosen = chosen(setup);
    for (LocalModel model :
        Stream.of(LocalModel.DEFAULT, LocalModel.SMALL, chosen).distinct().toList()) {
      RadioButton option = new RadioButton(describe(setup, model));
      option.setMnemonicParsing(false);
      option.setUserData(model);
      option.setToggleGroup(choice);
      option.setSelected(model.equals(chosen));
      option.disableProperty().bind(bar.visibleProperty());
      getChildren().add(option);
    }
    bar.setVisible(false);
    bar.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(bar, Priority.ALWAYS);
    HBox controls = new HBox(12, action, bar);
    controls.setAlignment(Pos.CENTER_LEFT);
    getChildren().addAll(controls, status);
    choice.selectedToggleProperty().subscribe(this::rest);
    rest();
  }

  private static LocalModel chosen(Setup setup) {
    try {
      return setup.localModel();
    } catch (InputException _) {
      // Choosing one here replaces the setting that names a missing file.
      return LocalModel.DEFAULT;
    }
  }

  private static String describe(Setup setup, LocalModel model) {
    return model.title()
        + (model.download() == 0 ? "" : " · " + LocalModel.gigabytes(model.download()))
        + setup
            .usualTime(model)
            .map(time -> " · " + Messages.get("local.time", Words.roughly(time)))
            .orElse("");
  }

  private LocalModel selected() {
    return (LocalModel) choice.getSelectedToggle().getUserData();
  }

  private void rest() {
    download = null;
    bar.setVisible(false);
    status.setText(LocalModel.CAUTION);
    status.getStyleClass().remove("error");
    if (choice.getSelectedToggle() != null) {
      action.setText(
          desk.consilium().setup().isInstalled(selected())
              ? Messages.get("local.use")
              : Messages.get("local.download"));
    }
  }

  private void act() {
    if (download != null) {
      download.interrupt();
      return;
    }
    LocalModel model = selected();
    Setup setup = desk.consilium().setup();
    AtomicLong shownPercent = new AtomicLong(-1);
    action.setText(Messages.get("local.pause"));
    bar.setProgress(0);
    bar.setVisible(true);
    download =
        desk.fetch(
            () -> {
              setup.install(
                  model,
                  (done, total) -> {
                    long percent = done * 100 / Math.max(1, total);
                    if (shownPercent.getAndSet(percent) != percent) {
                      Platform.runLater(() -> showProgress(done, total));
                    }
                  });
              setup.save(
                  Map.of(setup.connections().embedded().modelSetting().name(), model.name()));
              return model;
            },
            _ -> {
              rest();
              onReady.run();
            },
            message -> {
              rest();
              status.setText(message);
              status.getStyleClass().add("error");
            });
  }

  private void showProgress(long done, long total) {
    bar.setProgress((double) done / total);
    status.setText(
        done < total
            ? Messages.get(
                "local.progress", LocalModel.gigabytes(done), LocalModel.gigabytes(total))
            : Messages.get("local.checking"));
  }
}
