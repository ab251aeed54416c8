package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.PanelRequest;
import dev.consilium.panel.PanelState;
import dev.consilium.report.Format;
import dev.consilium.sessions.Entry;
import dev.consilium.settings.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExportViewModelTest extends WithRun {
  private Entry entry;

  @BeforeEach
  void consultTwiceInOneSession() {
    consilium().consult(PanelRequest.of("Shard?").session("orders")).await();
    PanelState second = consilium().consult(PanelRequest.of("Or cache?").session("orders")).await();
    entry = consilium().sessions().entry(second.spec().id()).orElseThrow();
  }

  private ExportViewModel export(Format format) {
    return read(
        () ->
            new ExportViewModel(
                consilium()::report, new Home(home), drafts(), background, entry, format));
  }

  private static Path saved(ExportViewModel export) {
    CompletableFuture<Path> file = new CompletableFuture<>();
    ui(() -> export.save(file::complete));
    return file.join();
  }

  @Test
  void theUsualFolderIsMadeOnlyOnSavingAndARecordIsOfOneRun() {
    ExportViewModel export = export(Format.MARKDOWN);
    assertThat(home.resolve("outputs")).doesNotExist();
    ui(() -> export.wholeSession().set(true));
    assertThat(saved(export))
        .hasParentRaw(home.resolve("outputs"))
        .content()
        .contains("Shard?", "Or cache?");

    ui(() -> export.format().set(Format.ADR));
    assertThat(export.canCopyImages().get()).isFalse();
    assertThat(saved(export)).hasFileName("0001-or-cache.md");
  }

  @Test
  void aTypedFolderIsKeptUntilItHasBeenUsed() throws IOException {
    Path blocked = Files.writeString(files.resolve("reports"), "not a folder");
    ExportViewModel first = export(Format.JSON);
    ui(
        () -> {
          first.folder().set(blocked.toString());
          first.save(_ -> {});
        });
    eventually(() -> !notices.isEmpty());

    Files.delete(blocked);
    assertThat(saved(export(Format.JSON))).hasParentRaw(blocked).hasExtension("json");
    assertThat(export(Format.JSON).folder().get()).isEqualTo(home.resolve("outputs").toString());
  }
}
