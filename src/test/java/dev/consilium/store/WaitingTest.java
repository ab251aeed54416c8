package dev.consilium.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.consilium.cli.Cli;
import dev.consilium.cli.Terminal;
import dev.consilium.testing.Printed;
import dev.consilium.testing.WithProvider;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class WaitingTest extends WithProvider {
  @Test
  void aCommandSaysWhoHoldsTheStoreAndGoesOnWhenItIsFree() throws Exception {
    consult();
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(InputStream.nullInputStream(), said, said, () -> false);
    Process holder = LockHolder.start(home);
    CompletableFuture<Integer> status =
        CompletableFuture.supplyAsync(() -> Cli.run(List.of("sessions"), environment, terminal));
    try {
      await().until(() -> said.toString(UTF_8).contains("process " + holder.pid()));
    } finally {
      holder.destroyForcibly().waitFor();
    }

    assertThat(status.get()).as(said::toString).isZero();
    assertThat(said.toString(UTF_8))
        .containsOnlyOnce("Waiting")
        .contains("Is this migration safe?");
  }

  /** A killed process lets go of the store's lock a moment before it lets go of the database. */
  @Test
  void aDatabaseThatIsStillLockedForAMomentIsWaitedFor() throws Exception {
    consult();
    Process holder = LockHolder.start(home);
    try {
      Files.delete(home.resolve("sessions/store.lock"));
      CompletableFuture.delayedExecutor(700, TimeUnit.MILLISECONDS)
          .execute(holder::destroyForcibly);
      Printed listed = command("sessions");
      assertThat(listed.out()).as(listed.err()).contains("Is this migration safe?");
    } finally {
      holder.destroyForcibly().waitFor();
    }
  }
}
