package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.PanelRequest;
import dev.consilium.panel.PanelState;
import dev.consilium.report.Format;
import dev.consilium.report.Report;
import dev.consilium.sessions.Entry;
import dev.consilium.settings.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExportViewModelTest extends WithRun {
  private final Map<String, String> recordFolders = new HashMap<>();
  private Entry entry;

  @BeforeEach
  void consultTwiceInOneSession() {
    consilium().consult(PanelRequest.of("Shard?").session("orders")).await();
    PanelState second = consilium().consult(PanelRequest.of("Or cache?").session("orders")).await();
    entry = consilium().sessions().entry(second.spec().id()).orElseThrow();
  }

  private ExportViewModel export(Format format) {
    ExportSubject subject = ExportSubject.read(entry, consilium().decisions());
    return read(
        () ->
            new ExportViewModel(
                consilium()::report,
                new Home(home),
                recordFolders,
                drafts(),
                background,
                subject,
                format));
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
    assertThat(saved(export)).hasFileName("0001-or-cache.md");
  }

  @Test
  void theRecordOfAnEarlierAnswerIsOfThatAnswer() {
    entry = consilium().sessions().entries().getLast();
    assertThat(saved(export(Format.ADR))).hasFileName("0001-shard.md");
  }

  @Test
  void theFolderOfARecordIsOfferedForTheNextRecordOnly() {
    ExportViewModel first = export(Format.ADR);
    ui(() -> first.folder().set(files.toString()));
    assertThat(saved(first)).hasParentRaw(files);

    assertThat(export(Format.ADR).folder().get()).isEqualTo(files.toString());
    assertThat(export(Format.BRIEF).folder().get()).isEqualTo(home.resolve("outputs").toString());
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

  @Test
  void theBriefIsCopiedAsRichAndPlainTextAndARecordIsOfferedItsRepositorysFolder()
      throws IOException {
    Path records = Files.createDirectories(files.resolve("shop/docs/adr"));
    Files.writeString(
        records.resolve("0007-use-kafka.md"), "# Use Kafka: for now\n\nStatus: accepted\n");
    PanelState run =
        consilium()
            .consult(
                PanelRequest.of("Queue?").experts("essentials").repository(files.resolve("shop")))
            .await();
    entry = consilium().sessions().entry(run.spec().id()).orElseThrow();
    ExportViewModel export = export(Format.BRIEF);
    assertThat(export.formats()).startsWith(Format.BRIEF, Format.MARKDOWN, Format.ADR);
    eventually(() -> export.preview().getValue().isPresent());

    ui(export::copy);
    Report report = consilium().report(run);
    assertThat(read(() -> Clipboard.getSystemClipboard().getString()))
        .isEqualTo(report.text(Format.BRIEF));
    assertThat(read(() -> Clipboard.getSystemClipboard().getHtml()))
        .isEqualTo(report.html(Format.BRIEF));
    assertThat(export.folder().get()).isEqualTo(home.resolve("outputs").toString());
    ui(() -> export.format().set(Format.ADR));
    eventually(() -> export.preview().getValue().isPresent());
    ExportPreview shown = export.preview().getValue().orElseThrow();
    assertThat(shown.destination()).isEqualTo("Saves as 0008-queue.md");
    assertThat(saved(export))
        .hasParent(records)
        .hasFileName("0008-queue.md")
        .hasContent(shown.text());

    ExportViewModel again = export(Format.ADR);
    eventually(() -> again.preview().getValue().isPresent());
    assertThat(again.preview().getValue().orElseThrow().destination())
        .contains("0008-queue.md already");
  }
}
