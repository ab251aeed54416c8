package dev.consilium.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.settings.Settings;
import dev.consilium.testing.Asked;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SecretsTest extends WithProvider {
  /** Assembled here so that no scanner takes this file for a leak. */
  static Stream<String> credentials() {
    return Stream.of(
        "sk-" + "ant-api03-" + "a1".repeat(20),
        "AKIA" + "A1".repeat(8),
        "ghp_" + "b2".repeat(18),
        "AIza" + "c3".repeat(17),
        "-----BEGIN " + "PRIVATE KEY-----\nMIIEvQIBADANBg\n-----END PRIVATE KEY-----",
        FakeProvider.KEYS.get("anthropic"));
  }

  @ParameterizedTest
  @MethodSource("credentials")
  void aCredentialIsMaskedBeforeItIsStoredOrSentAndTheUserIsTold(String secret) throws IOException {
    Printed printed =
        command(
            "-p",
            "Is " + secret + " safe?",
            "--markdown",
            "-a",
            Files.writeString(files.resolve("app.yml"), "token: " + secret).toString(),
            Samples.pdf(files.resolve("notes.pdf"), "Use\n" + secret, "Other page").toString());
    command("ask", "@security is " + secret + " safe?");

    String telltale = secret.lines().skip(secret.contains("\n") ? 1 : 0).findFirst().orElseThrow();
    assertThat(printed.err())
        .contains(
            "A credential in the problem", "A credential in app.yml", "A credential in notes.pdf");
    assertThat(provider.asked())
        .isNotEmpty()
        .noneMatch(
            asked ->
                asked.body().toString().contains(telltale)
                    || asked.body().toString().contains("application/pdf"));
    assertThat(Samples.holding(home, telltale)).isEmpty();
    List<String> copies = Samples.holding(home.resolve("sessions/attachments"), "%PDF");
    assertThat(copies).hasSize(1);
    for (String stored : copies) {
      try (PDDocument pdf =
          Loader.loadPDF(home.resolve("sessions/attachments").resolve(stored).toFile())) {
        assertThat(new PDFTextStripper().getText(pdf))
            .contains("Other page")
            .doesNotContain(telltale);
      }
    }
  }

  @Test
  void onlyTheSecretPartIsMaskedAndLookalikesAreKept() {
    Settings settings = Settings.load(environment);
    assertThat(new Guard(settings).mask("postgres://app:hunter22@db:5432/x"))
        .isEqualTo("postgres://app:[redacted]@db:5432/x");
    String harmless =
        "postgres://app:${PASSWORD}@db, http://host:8080/a@b, risk-assessment-for-the-2027-launch, sk-learn-compatible-estimators";
    assertThat(new Guard(settings).mask(harmless)).isEqualTo(harmless);
  }

  @Test
  void noValueOfAFileOfSecretsIsSentAndCodeIsSentAsItIs() throws IOException {
    String code = "password = argv[3]\nuser.password = sha1_hex";
    Files.writeString(files.resolve("snippet.txt"), code);
    Files.writeString(files.resolve("secrets.txt"), "mail: quince\nDB_PASS=quince(7);medlar");
    Files.writeString(files.resolve("terraform.tfvars"), "login = \"quince\"");
    Files.writeString(files.resolve("secrets.yaml"), "billing:\n  live: quince medlar");
    Files.writeString(files.resolve("master.key"), "quince");

    assertThat(consult("-a", files.toString()).err()).contains("master.key", "terraform.tfvars");
    assertThat(provider.asked())
        .allSatisfy(asked -> assertThat(asked.body().toString()).doesNotContain("quince", "medlar"))
        .filteredOn(Asked::seesAttachments)
        .isNotEmpty()
        .allSatisfy(
            asked ->
                assertThat(asked.body().toString())
                    .contains(code.split("\n"))
                    .contains("billing:"));
  }

  @Test
  void modelsAreToldWhatAMaskIs() {
    consult();
    command("ask", "@security is this safe?");
    assertThat(provider.asked())
        .isNotEmpty()
        .allMatch(asked -> asked.body().path("system").toString().contains(Settings.MASK));
  }

  @Test
  void aKeyThatAModelEchoesIsNotStored() throws IOException {
    provider.on("synthesis", _ -> "Your key is " + FakeProvider.KEYS.get("anthropic"));
    assertThat(consult().out()).contains("Your key is [redacted]");
    assertThat(Samples.holding(home, FakeProvider.KEYS.get("anthropic"))).isEmpty();
  }
}
