package dev.consilium.experts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.consilium.settings.Home;
import dev.consilium.support.InputException;
import dev.consilium.testing.Printed;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class OwnExpertsTest extends WithProvider {
  private void write(String name, String text) throws IOException {
    FileUtils.write(home.resolve("experts").resolve(name).toFile(), text, UTF_8);
  }

  @Test
  void aBrokenFileIsNamedAndHidesNoOther() throws IOException {
    write(
        "Payments Expert.md",
        "\uFEFF---\r\nTitle: Payments\r\ntags: card, chargeback\r\n---\r\nCheck the ledger balances.\r\n");
    write("broken.md", "---\ntitle: [oops\n---\nText");
    write("sets.yaml", "Money Team: payments, database\nbad: [nobody, backend]\n");

    Printed listed = command("--list-experts");
    assertThat(listed.out()).contains("payments_expert", "money_team");
    assertThat(listed.err()).contains("broken.md was skipped", "The set bad");
    assertThat(consult("-e", "broken,backend").err()).startsWith("broken.md was skipped");
    assertThat(consult("-e", "money-team").status()).isZero();
    assertThat(provider.asked())
        .anyMatch(
            asked ->
                asked.is("analysis", "payments_expert")
                    && asked.task().contains("Check the ledger balances."));
  }

  @Test
  void anEditedExpertRoundTripsAndDeletingItRestoresTheBuiltIn() {
    ExpertLibrary library = new ExpertLibrary(new Home(home));
    Expert original = library.catalog().find("backend").orElseThrow();
    Expert edited =
        new Expert(
            original.id(),
            "API: \"v2\" #1",
            "API",
            "yes",
            List.of("a: b", "null"),
            "zap",
            3,
            "openai/x",
            "Line\n---\nMore");
    library.save(edited);
    assertThat(library.catalog().select("default")).contains(edited);

    library.delete(edited);
    assertThat(library.catalog().select("default")).contains(original);
  }

  @Test
  void aNameThatWindowsKeepsForADeviceIsRefused() {
    ExpertLibrary library = new ExpertLibrary(new Home(home));
    Expert aux = new Expert("Aux", "Auxiliary", "Aux", "power", List.of(), "zap", 3, null, "Brief");
    assertThatThrownBy(() -> library.save(aux))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("aux");
  }
}
