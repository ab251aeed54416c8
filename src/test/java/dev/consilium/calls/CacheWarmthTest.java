package dev.consilium.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class CacheWarmthTest extends WithProvider {
  @Test
  void oneCallWarmsALargePrefixBeforeItsSiblingsStart() throws Exception {
    AtomicInteger seenMeanwhile = new AtomicInteger();
    provider.times(
        1,
        asked -> asked.step().equals("analysis"),
        asked -> {
          LockSupport.parkNanos(400_000_000);
          seenMeanwhile.set(provider.asked("analysis").size());
          return Act.say(Replies.usual(asked));
        });
    assertThat(
            consult(
                    "-a",
                    Files.writeString(files.resolve("big.log"), "a line of a log\n".repeat(2000))
                        .toString())
                .status())
        .isZero();

    assertThat(seenMeanwhile).hasValue(1);
    assertThat(
            provider.asked().stream()
                .filter(asked -> asked.prompt().contains("a line of a log"))
                .map(asked -> asked.body().at("/output_config/format").toString())
                .distinct())
        .as("prose, and one schema")
        .hasSize(2);
  }

  @Test
  void aSmallPrefixHoldsNobodyBack() {
    provider.gathers("analysis", 3);
    assertThat(consult().status()).isZero();
    assertThat(provider.asked("analysis")).hasSize(3);
  }
}
