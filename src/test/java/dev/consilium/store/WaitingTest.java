package dev.consilium.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.consilium.cli.Cli;
import dev.consilium.cli.Terminal;
import dev.consilium.testing.WithProvider;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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

    assertThat(status.get()).isZero();
    assertThat(said.toString(UTF_8))
        .containsOnlyOnce("Waiting")
        .contains("Is this migration safe?");
  }
}
