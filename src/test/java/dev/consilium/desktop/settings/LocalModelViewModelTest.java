package dev.consilium.desktop.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Setup;
import dev.consilium.models.embedded.LocalModel;
import dev.consilium.testing.FakeHub;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LocalModelViewModelTest extends WithNothingSetUp {
  private final AtomicBoolean ready = new AtomicBoolean();
  private FakeHub hub;

  @BeforeEach
  void startHub() throws Exception {
    hub = new FakeHub();
    environment.put("HF_ENDPOINT", hub.url());
    Files.writeString(envFile(), "LOCAL_MODEL=" + FakeHub.REPOSITORY);
  }

  @AfterEach
  void closeHub() {
    hub.close();
  }

  private LocalModelViewModel open() {
    Setup setup = consilium().setup();
    LocalModelViewModel model = read(() -> new LocalModelViewModel(setup, background));
    eventually(() -> model.chosen.get() != null);
    return model;
  }

  private void act(LocalModelViewModel model) {
    ui(() -> model.act(() -> ready.set(true)));
  }

  @Test
  void itShowsSizeAndSpeedAndDownloadsOnlyOnAgreement() {
    LocalModelViewModel model = open();
    assertThat(model.offers)
        .hasSize(4)
        .first()
        .extracting(LocalModelViewModel.Offer::text)
        .asString()
        .contains("2.5 GB", "minutes a run here");
    assertThat(model.status.get().text()).contains("weaker advice");
    assertThat(read(model.action::get)).startsWith("Download");
    assertThat(hub.ranges).isEmpty();

    act(model);
    eventually(ready::get);
    assertThat(consilium().setup().isInstalled(consilium().setup().localModel())).isTrue();
    assertThat(model.progress.get()).isEqualTo(1);
    assertThat(read(model.action::get)).isEqualTo("Use this model");
  }

  @Test
  void aPausedDownloadCanBeTakenUpAgain() {
    hub.breaks.set(Integer.MAX_VALUE);
    LocalModelViewModel model = open();
    act(model);
    eventually(() -> model.progress.get() > 0);
    assertThat(read(model.action::get)).isEqualTo("Pause");
    act(model);
    eventually(() -> !model.downloading.get());
    assertThat(ready).isFalse();

    hub.breaks.set(0);
    act(model);
    eventually(ready::get);
    assertThat(hub.ranges.getLast()).isNotEqualTo("bytes=0-");
  }

  @Test
  void aFailedDownloadIsExplainedUntilAnotherModelIsChosen() {
    hub.corrupt = true;
    LocalModelViewModel model = open();
    act(model);
    eventually(() -> model.status.get().tone() == Feedback.Tone.ERROR);
    assertThat(ready).isFalse();
    assertThat(read(model.action::get)).startsWith("Download");

    ui(() -> model.chosen.set(model.offers.getFirst()));
    assertThat(model.status.get()).isEqualTo(Feedback.note(LocalModel.CAUTION));
  }

  @Test
  void aMissingFileGivesWayToTheUsualModel() throws Exception {
    Files.writeString(envFile(), "LOCAL_MODEL=gone.gguf");

    assertThat(open().chosen.get().model()).isEqualTo(LocalModel.DEFAULT);
  }

  @Test
  void whereTheDefaultIsNotServedTheBestThatIsGetsSelected() {
    LocalModelViewModel model = open();
    ui(
        () -> {
          model.chosen.set(model.offers.getFirst());
          model.act(() -> notices.add("Ready"));
        });
    eventually(() -> model.status.get().text().contains("cannot be downloaded here"));
    assertThat(model.chosen.get().model()).isEqualTo(LocalModel.MEDIUM);
    assertThat(model.status.get().text()).contains(LocalModel.CAUTION);
    assertThat(notices).isEmpty();
    assertThat(hub.ranges).isEmpty();
  }
}
