package dev.consilium.models.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Consilium;
import dev.consilium.testing.FakeHub;
import dev.consilium.testing.Printed;
import dev.consilium.testing.WithProvider;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DownloadTest extends WithProvider {
  private FakeHub hub;

  @BeforeEach
  void startHub() throws Exception {
    hub = new FakeHub();
    use();
    environment.putAll(
        Map.of(
            "HF_ENDPOINT",
            hub.url(),
            "LOCAL_MODEL",
            FakeHub.REPOSITORY,
            "HF_TOKEN",
            "test-hub-token"));
  }

  @AfterEach
  void stopHub() {
    hub.close();
  }

  private Collection<File> installed() {
    return FileUtils.listFiles(home.toFile(), new String[] {"gguf"}, true);
  }

  @Test
  void resumesABrokenDownloadAndKeepsTheTokenFromOtherHosts() throws Exception {
    hub.breaks.set(1);
    try (Consilium consilium = Consilium.open(environment)) {
      AtomicLong reported = new AtomicLong();
      consilium.setup().install(consilium.setup().localModel(), (done, _) -> reported.set(done));
      assertThat(reported).hasValue(hub.weights.length);
    }
    assertThat(installed())
        .singleElement()
        .satisfies(file -> assertThat(file).hasBinaryContent(hub.weights));
    assertThat(hub.ranges).hasSize(2).last().isNotEqualTo("bytes=0-");
    assertThat(hub.authorizations).containsOnly("Bearer test-hub-token");
    assertThat(hub.storageSawToken).isFalse();
  }

  @Test
  void aCorruptDownloadIsDiscarded() {
    hub.corrupt = true;
    assertThat(consult("--provider", "local").err()).contains("checksum");
    assertThat(installed()).isEmpty();
  }

  @Test
  void nothingIsDownloadedWithoutAgreementOrForBadInput() {
    assertThat(consult().err()).contains("not downloaded yet", "--provider local");
    assertThat(consult("--provider", "local", "-e", "database").status()).isEqualTo(2);
    assertThat(consult("--provider", "local", "--dry-run").out()).contains("free", "weaker advice");
    assertThat(hub.ranges).isEmpty();
  }

  @Test
  void aMissingModelIsNamed() {
    environment.put("LOCAL_MODEL", "owner/absent");
    assertThat(consult("--provider", "local").err()).contains("owner/absent", "HTTP 404");
    environment.put("LOCAL_MODEL", "models/absent.gguf");
    assertThat(consult("--provider", "local").err()).contains("no model file");
  }

  @Test
  void aFileThatIsNoModelFailsClearlyAndPrintsNothing() throws Exception {
    Path errors = files.resolve("errors");
    Process command =
        process("-p", "Shard?", "--provider", "local").redirectError(errors.toFile()).start();

    assertThat(command.getInputStream()).isEmpty();
    assertThat(command.waitFor()).isEqualTo(1);
    assertThat(errors).content().contains("Downloading", "could not load");
  }

  @Test
  void whereTheDefaultCannotBeFetchedTheBestThatCanIsOffered() {
    environment.remove("LOCAL_MODEL");
    Printed printed = consult("--provider", "local");
    assertThat(printed.status()).isEqualTo(2);
    assertThat(printed.err()).contains(LocalModel.MEDIUM.title(), "3.4 GB", "LOCAL_MODEL=medium");
    assertThat(hub.ranges).isEmpty();
  }
}
