package dev.consilium.desktop.settings;

import dev.consilium.Setup;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.models.embedded.LocalModel;
import dev.consilium.models.embedded.NotServedException;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.StringBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/**
 * Offers the embedded models with their size and speed, and downloads the one that is agreed to.
 */
final class LocalModelViewModel {

  record Offer(LocalModel model, Optional<Duration> time, boolean isInstalled) {
    String text() {
      return model.title()
          + (model.download() == 0 ? "" : " · " + LocalModel.gigabytes(model.download()))
          + time.map(usual -> " · " + Messages.get("local.time", Words.roughly(usual))).orElse("");
    }
  }

  private record Stored(List<Offer> offers, LocalModel chosen) {}

  /** {@code instead} is a model that can be downloaded, if the one that was asked for cannot. */
  private record Attempt(Stored stored, Optional<LocalModel> instead) {}

  /**
   * The usual ones are there from the start, so that the page does not jump when the rest is read.
   */
  final ObservableList<Offer> offers =
      FXCollections.observableArrayList(
          LocalModel.USUAL.stream()
              .map(model -> new Offer(model, Optional.empty(), false))
              .toList());

  /** Null until the settings have been read. */
  final ObjectProperty<@Nullable Offer> chosen = new SimpleObjectProperty<>();

  final BooleanProperty downloading = new SimpleBooleanProperty();
  final DoubleProperty progress = new SimpleDoubleProperty();
  final ObjectProperty<Feedback> status = new SimpleObjectProperty<>();

  /** What {@link #act} would do now. */
  final StringBinding action = Bindings.createStringBinding(this::nameAction, chosen, downloading);

  private final Setup setup;
  private final Background background;
  private @Nullable Thread download;

  LocalModelViewModel(Setup setup, Background background) {
    this.setup = setup;
    this.background = background;
    chosen.subscribe(_ -> status.set(Feedback.note(LocalModel.CAUTION)));
    background.fetch(this::read, this::show, this::fail);
  }

  String title() {
    return setup.connections().embedded().title();
  }

  private Stored read() {
    LocalModel saved = savedModel();
    return new Stored(
        Stream.concat(LocalModel.USUAL.stream(), Stream.of(saved))
            .distinct()
            .map(model -> new Offer(model, setup.usualTime(model), setup.isInstalled(model)))
            .toList(),
        saved);
  }

  private LocalModel savedModel() {
    try {
      return setup.localModel();
    } catch (InputException _) {
      // Choosing one here replaces the setting that names a missing file.
      return LocalModel.DEFAULT;
    }
  }

  private void show(Stored stored) {
    offers.setAll(stored.offers());
    choose(stored.chosen());
  }

  private void choose(LocalModel model) {
    offers.stream().filter(offer -> offer.model().equals(model)).forEach(chosen::set);
  }

  private String nameAction() {
    if (downloading.get()) {
      return Messages.get("local.pause");
    }
    Offer offer = chosen.get();
    return offer != null && offer.isInstalled()
        ? Messages.get("local.use")
        : Messages.get("local.download");
  }

  /** Pauses the download, or gets the chosen model and saves it as the one to use. */
  void act(Runnable onReady) {
    Offer offer = chosen.get();
    if (download != null) {
      download.interrupt();
    } else if (offer != null) {
      progress.set(0);
      downloading.set(true);
      download =
          background.fetch(
              () -> install(offer.model()),
              attempt -> conclude(offer.model(), attempt, onReady),
              this::fail);
    }
  }

  private void conclude(LocalModel wanted, Attempt attempt, Runnable onReady) {
    rest(Feedback.note(LocalModel.CAUTION));
    show(attempt.stored());
    attempt
        .instead()
        .ifPresentOrElse(
            other -> {
              choose(other);
              status.set(
                  Feedback.warning(
                      Messages.get("local.instead", wanted.title(), other.title())
                          + "\n"
                          + LocalModel.CAUTION));
            },
            onReady);
  }

  private Attempt install(LocalModel model) throws InterruptedException {
    AtomicLong shownPercent = new AtomicLong(-1);
    try {
      setup.install(
          model,
          (done, total) -> {
            long percent = done * 100 / Math.max(1, total);
            if (shownPercent.getAndSet(percent) != percent) {
              Platform.runLater(() -> showProgress(done, total));
            }
          });
    } catch (NotServedException e) {
      return new Attempt(read(), Optional.of(e.alternative().orElseThrow(() -> e)));
    }
    setup.save(Map.of(setup.connections().embedded().modelSetting().name(), model.name()));
    return new Attempt(read(), Optional.empty());
  }

  private void showProgress(long done, long total) {
    progress.set((double) done / total);
    status.set(
        Feedback.note(
            done < total
                ? Messages.get(
                    "local.progress", LocalModel.gigabytes(done), LocalModel.gigabytes(total))
                : Messages.get("local.checking")));
  }

  private void fail(String message) {
    rest(Feedback.failure(message));
  }

  private void rest(Feedback feedback) {
    download = null;
    downloading.set(false);
    status.set(feedback);
  }
}
