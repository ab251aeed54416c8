package dev.consilium.desktop.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.desktop.WithUiThread;
import dev.consilium.run.Status;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Gist;
import dev.consilium.sessions.Origin;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SnippetsTest extends WithUiThread {
  private static Entry entry(int number) {
    return new Entry(
        "run-" + number, "", Origin.USER, "", Status.CONSENSUS, "", Instant.EPOCH, Gist.NONE);
  }

  @Test
  void aRowThatHasScrolledOnReadsNothingThatItPassed() {
    List<String> read = new CopyOnWriteArrayList<>();
    List<Integer> shown = new CopyOnWriteArrayList<>();
    Snippets snippets =
        new Snippets(
            (entry, _) -> {
              read.add(entry.id());
              return Optional.empty();
            },
            background);

    ui(
        () ->
            IntStream.range(0, 50)
                .forEach(
                    number ->
                        snippets.request(this, entry(number), "lock", _ -> shown.add(number))));
    eventually(() -> !shown.isEmpty());
    ui(() -> snippets.request(this, entry(0), "lock", _ -> shown.add(0)));

    assertThat(shown).containsExactly(49, 0);
    assertThat(read).containsExactly("run-0", "run-49");
  }
}
