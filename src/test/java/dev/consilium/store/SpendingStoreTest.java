package dev.consilium.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.settings.Home;
import dev.consilium.settings.Limits;
import dev.consilium.settings.Spending;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpendingStoreTest {
  @Test
  void whatAnEarlierVersionCountedInTheDatabaseStillCounts(@TempDir Path folder) {
    Home home = new Home(folder);
    try (Database database = new Database(home)) {
      database.write(
          handle -> {
            for (int hours : List.of(0, 3, 30)) {
              Instant at = Instant.now().minus(Duration.ofHours(hours));
              handle.execute("insert into paid_start values (?)", at);
              handle.execute("insert into spend (at, dollars) values (?, 1.5)", at);
            }
          });
      new SpendingStore(home, database, new Limits(20, 100, 5, 25), InstantSource.system())
          .admit(1);

      assertThat(
              new SpendingStore(home, database, new Limits(20, 100, 5, 25), InstantSource.system())
                  .spending())
          .isEqualTo(new Spending(2, 3, 3));
    }
  }
}
