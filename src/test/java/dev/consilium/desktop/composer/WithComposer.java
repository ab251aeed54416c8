package dev.consilium.desktop.composer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Consilium;
import dev.consilium.desktop.WithDrafts;
import dev.consilium.desktop.attach.TrayViewModel;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.panel.PanelRun;
import dev.consilium.run.RunSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.application.Platform;
import org.junit.jupiter.api.AfterEach;

/** A composer on a new consultation, with the real engine behind it. */
abstract class WithComposer extends WithDrafts {
  private final AtomicBoolean readOnUiThread = new AtomicBoolean();
  protected ComposerViewModel composer;
  protected OptionsViewModel options;

  protected void open() {
    Consilium consilium = consilium();
    Drafts drafts = drafts();
    ui(
        () -> {
          options =
              new OptionsViewModel(
                  consilium.setup(), () -> noted(consilium.experts().catalog()), background);
          composer =
              new ComposerViewModel(
                  options,
                  new TrayViewModel(consilium::hold, consilium.repositories(), drafts, background),
                  consilium.rooms(),
                  consilium.runs(),
                  request -> noted(consilium.estimate(request)),
                  request -> noted(consilium.consult(request)),
                  drafts,
                  background,
                  this);
          composer.begin();
        });
  }

  private <T> T noted(T result) {
    readOnUiThread.compareAndSet(false, Platform.isFxApplicationThread());
    return result;
  }

  @AfterEach
  void close() {
    ui(composer::dispose);
    assertThat(readOnUiThread).isFalse();
  }

  protected void type(String text) {
    ui(() -> composer.draft().text().set(text));
  }

  protected void attach(Path path) {
    ui(() -> composer.tray().add(List.of(path)));
    eventually(() -> !composer.busy().getValue());
  }

  protected RunSpec send(String text) {
    started.clear();
    provider.forgetRequests();
    type(text);
    ui(composer::submit);
    eventually(() -> !started.isEmpty());
    started.getFirst().await();
    return ((PanelRun) started.getFirst()).state().spec();
  }

  protected String follow(RunSpec last) {
    String session = consilium().sessions().entry(last.id()).orElseThrow().session();
    ui(() -> composer.follow(session, last));
    return session;
  }
}
