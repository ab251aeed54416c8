package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.desktop.shell.Rehearsal;
import dev.consilium.launcher.SampleRun;
import dev.consilium.panel.PanelEvent;
import dev.consilium.run.RunSpec;
import dev.consilium.settings.Settings;
import dev.consilium.support.Json;
import dev.consilium.testing.Act;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A rehearsal that ended early would only make the product slower, and nobody would be told. */
class RehearsalTest extends WithWindow {
  @Test
  void theRehearsalFindsEveryViewAndEndsOnTheSamplesAnswer() throws Exception {
    provider.on(_ -> true, _ -> new Act.Hang());
    try (SampleRun sample = new SampleRun(Settings.load(environment).home())) {
      openWindow();
      new Rehearsal(stage).play(sample.id(), sample::advance);

      assertThat(consilium.run(sample.id()).status().isAnswered()).isTrue();
      assertThat(textOf("#answer")).contains("batches of 10,000 rows");
    }
  }

  /** Writes {@code target/sample-run.jsonl}, for the launcher's resources. */
  @Test
  @Tag("fixture")
  void recordTheSample() throws Exception {
    Script.play(provider);
    List<String> lines = new CopyOnWriteArrayList<>();
    try (Consilium engine = Consilium.open(environment)) {
      String five = "backend,database,infrastructure,security,cloud";
      RunSpec spec =
          engine
              .consult(
                  PanelRequest.of(Script.PROBLEM).experts(five),
                  (event, _) -> lines.add(Json.write(event)))
              .await()
              .spec();
      lines.addFirst(
          Json.write(
              new PanelEvent.Started(Json.read(lines.getFirst(), PanelEvent.class).at(), spec)));
    }
    Files.write(Path.of("target/sample-run.jsonl"), lines);
  }
}
