package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.report.Format;
import dev.consilium.store.Harm;
import dev.consilium.store.LockHolder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreWindowTest extends WithWindow {
  @ParameterizedTest
  @ValueSource(strings = {"missing", "damaged"})
  void restoringIsOffered(String harm) throws Exception {
    command("-p", "Before the damage");
    Path database = home.resolve("sessions/consilium.mv.db");
    if (harm.equals("missing")) {
      Files.delete(database);
    } else {
      Harm.replace(database, "in two releases", "in ten releases");
    }
    openWindow();
    untilShown("was " + harm);
    screenshot("store-" + harm);
    click("Restore the backup");
    untilShown("Before the damage");
    assertThat(consilium.report("Before the damage").text(Format.MARKDOWN))
        .contains("in two releases");
  }

  @Test
  void theWindowSaysWhoHoldsTheStore() throws Exception {
    command("-p", "An earlier question");
    Process holder = LockHolder.start(home);
    try {
      openWindow();
      untilShown("process " + holder.pid());
      screenshot("store-held");
    } finally {
      holder.destroyForcibly().waitFor();
    }
    untilShown("An earlier question");
  }
}
