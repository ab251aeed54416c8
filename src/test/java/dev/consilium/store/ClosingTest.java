package dev.consilium.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.consilium.Consilium;
import dev.consilium.Sessions;
import dev.consilium.support.FileLocks;
import dev.consilium.testing.WithProvider;
import java.io.Closeable;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Once Consilium has closed, nothing of it writes to the store's folder. */
class ClosingTest extends WithProvider {
  static Stream<Named<Consumer<Sessions>>> indexWork() {
    return Stream.of(
        Named.of("search", sessions -> sessions.search("migration")),
        Named.of("tidy", Sessions::tidy));
  }

  @ParameterizedTest
  @MethodSource("indexWork")
  void closingWaitsForWorkOnTheIndex(Consumer<Sessions> work) throws Exception {
    consult();
    Consilium consilium = Consilium.open(environment);
    Thread worker = new Thread(new FutureTask<>(() -> work.accept(consilium.sessions()), true));
    Thread closer = new Thread(consilium::close);
    try (Closeable _ = FileLocks.acquire(home.resolve("sessions/index.lock"))) {
      worker.start();
      await().until(() -> Arrays.toString(worker.getStackTrace()).contains("withIndex"));
      closer.start();
      assertThat(closer.join(Duration.ofSeconds(1))).as("closed under the work").isFalse();
    } finally {
      worker.join();
      closer.join();
    }
  }

  @ParameterizedTest
  @MethodSource("indexWork")
  void workThatComesAfterClosingWritesNothing(Consumer<Sessions> work) {
    Consilium consilium = Consilium.open(environment);
    consilium.close();

    assertThatThrownBy(() -> work.accept(consilium.sessions())).hasMessageContaining("closing");
    assertThat(home.resolve("sessions")).doesNotExist();
  }
}
