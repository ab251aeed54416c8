package dev.consilium.desktop.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Setup;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.repository.StandingContext;
import dev.consilium.support.Json;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class SettingsViewModelTest extends WithNothingSetUp {
  private static final String KEY = FakeProvider.KEYS.get("anthropic");

  private SettingsViewModel open() {
    Setup setup = consilium().setup();
    SettingsViewModel.Stored stored = SettingsViewModel.Stored.read(setup, consilium().experts());
    Drafts drafts = drafts();
    return read(
        () -> new SettingsViewModel(stored, setup, consilium()::spending, drafts, background));
  }

  private static ConnectionViewModel connection(SettingsViewModel model, String id) {
    return model.connections.all.stream()
        .filter(each -> each.connection.id().equals(id))
        .findFirst()
        .orElseThrow();
  }

  private static void type(SettingField field, String text) {
    ui(() -> field.text.set(text));
  }

  private static void save(SettingsViewModel model) {
    AtomicBoolean saved = new AtomicBoolean();
    ui(() -> model.save(() -> saved.set(true)));
    eventually(saved::get);
  }

  private static Feedback result(ConnectionViewModel connection) {
    eventually(() -> connection.result.get().tone() != Feedback.Tone.QUIET);
    return read(connection.result::get);
  }

  @Test
  void whatIsSetUpIsTestedOnOpeningAndItsModelsAreOfferedToTheSeats() throws Exception {
    var _ = consilium();
    // Written after the start, as another process would.
    Files.writeString(envFile(), "ANTHROPIC_API_KEY=" + KEY);
    SettingsViewModel model = open();

    assertThat(result(connection(model, "anthropic")).text())
        .isEqualTo("It answers, with 3 models on offer.");
    assertThat(connection(model, "anthropic").model.options).contains("claude-sonnet-5-6");
    assertThat(model.chairModel.options).hasSize(3).contains("anthropic/claude-sonnet-5-6");
    assertThat(connection(model, "google").result.get().text()).isEmpty();
  }

  @Test
  void aTypedKeyIsTestedWithoutBeingSaved() {
    ConnectionViewModel anthropic = connection(open(), "anthropic");
    type(anthropic.key.orElseThrow(), "a-wrong-key");
    ui(anthropic::test);
    assertThat(result(anthropic).text()).contains("Anthropic rejected the API key");

    provider.on("check", _ -> Replies.json(Replies.reply("It works.")));
    type(anthropic.key.orElseThrow(), KEY);
    ui(anthropic::test);
    assertThat(result(anthropic).tone()).isEqualTo(Feedback.Tone.WORKING);
    assertThat(provider.asked("check")).as("text and JSON, to each of two models").hasSize(4);
    assertThat(envFile()).doesNotExist();
  }

  @Test
  void openingSendsNoKeyToAnAddressThatWasNeverSaved() throws Exception {
    Files.writeString(
        envFile(),
        "ANTHROPIC_API_KEY=%s\nANTHROPIC_BASE_URL=%s"
            .formatted(KEY, environment.remove("ANTHROPIC_BASE_URL")));
    try (FakeProvider elsewhere = new FakeProvider()) {
      elsewhere.lists("models", 200, "'data': [{'id': 'from-elsewhere'}]");
      type(connection(open(), "anthropic").url, elsewhere.url() + "/anthropic");

      ConnectionViewModel reopened = connection(open(), "anthropic");
      assertThat(reopened.url.text.get()).startsWith(elsewhere.url());
      assertThat(result(reopened).tone()).isEqualTo(Feedback.Tone.WORKING);
      assertThat(reopened.models).doesNotContain("from-elsewhere");

      ui(reopened::test);
      eventually(() -> reopened.models.contains("from-elsewhere"));
      assertThat(result(reopened).text()).contains("from-elsewhere");
    }
  }

  @Test
  void onlyWhatChangedIsWrittenAndNothingWhileOneValueIsInvalid() throws Exception {
    String before = "# my notes\nUNRELATED=1\nCONSULT_THEME=dark\nGEMINI_API_KEY=an-old-key\n";
    Files.writeString(envFile(), before);
    SettingsViewModel model = open();
    type(connection(model, "google").key.orElseThrow(), FakeProvider.KEYS.get("google"));
    type(model.theme, model.theme.options.getFirst());
    type(model.effort, "low");
    type(model.costPerRun, "lots");
    ui(() -> model.save(() -> notices.add("Saved")));
    eventually(() -> model.problem.get().contains("CONSULT_MAX_COST is \"lots\""));
    assertThat(envFile()).hasContent(before);
    assertThat(notices).isEmpty();

    type(model.costPerRun, " 2.50 ");
    save(model);
    assertThat(Files.readAllLines(envFile()))
        .containsExactlyInAnyOrder(
            "# my notes",
            "UNRELATED=1",
            "CONSULT_EFFORT=low",
            "CONSULT_MAX_COST=2.50",
            "GOOGLE_API_KEY=" + FakeProvider.KEYS.get("google"));
    assertThat(drafts().form("settings")).isEmpty();
    assertThat(drafts().keys()).isEmpty();
  }

  @Test
  void editsOutliveARestartButAKeyIsKeptOnlyInMemory() throws Exception {
    SettingsViewModel first = open();
    type(connection(first, "google").key.orElseThrow(), "typed-and-unsaved");
    type(first.chairModel, "google/my-model");
    assertThat(connection(open(), "google").key.orElseThrow().text.get())
        .isEqualTo("typed-and-unsaved");
    closeDrafts();
    assertThat(Samples.holding(home, "google/my-model")).isNotEmpty();
    assertThat(Samples.holding(home, "typed-and-unsaved")).isEmpty();

    SettingsViewModel restarted = open();
    assertThat(restarted.chairModel.text.get()).isEqualTo("google/my-model");
    ui(restarted.unsaved::discard);
    assertThat(open().chairModel.text.get()).isEmpty();
  }

  @Test
  void aSettingThatIsInvalidInTheFileCanBeCorrected() throws Exception {
    Files.writeString(envFile(), "CONSULT_MAX_COST=lots");
    SettingsViewModel model = open();
    assertThat(model.costPerRun.text.get()).isEqualTo("lots");
    assertThat(model.costPerRun.hint).isEqualTo("5");

    type(model.costPerRun, "");
    save(model);
    assertThat(envFile()).content().isBlank();
  }

  @Test
  void itSaysWhatWasSpentAndWhatTheEnvironmentOverrides() {
    environment.put("ANTHROPIC_API_KEY", KEY);
    assertThat(consult().status()).isZero();
    SettingsViewModel model = open();

    eventually(() -> model.spent.get().contains("1 paid consultation and $"));
    SettingField key = connection(model, "anthropic").key.orElseThrow();
    assertThat(key.isOverridden).isTrue();
    assertThat(key.text.get()).isEmpty();
    assertThat(model.costPerRun.isOverridden).isFalse();
    assertThat(
            Json.treeOrMissing(model.mcpConfiguration())
                .at("/mcpServers/consilium/env/CONSULT_HOME")
                .asText())
        .isEqualTo(home.toString());
  }

  @Test
  void aConnectionOfYourOwnIsAddedKeptUnsavedAndRemoved() throws Exception {
    SettingsViewModel first = open();
    ui(
        () -> {
          first.connections.newName.set("1 bad/name");
          first.connections.addOwn();
        });
    assertThat(first.connections.naming.get().tone()).isEqualTo(Feedback.Tone.ERROR);
    ui(
        () -> {
          first.connections.newName.set("My proxy");
          first.connections.addOwn();
        });
    type(connection(first, "my_proxy").url, provider.url());

    SettingsViewModel reopened = open();
    assertThat(reopened.connections.shown)
        .extracting(each -> each.connection.id())
        .containsExactly("my_proxy");
    save(reopened);
    assertThat(envFile()).hasContent("CONSULT_CONNECTION_MY_PROXY_URL=" + provider.url());

    SettingsViewModel saved = open();
    ui(() -> saved.connections.remove(connection(saved, "my_proxy")));
    save(saved);
    assertThat(envFile()).content().isBlank();
  }

  @Test
  void theStandingContextIsSavedWithTheRestUnlessItIsTooLong() {
    SettingsViewModel model = open();
    type(model.costPerRun, "2");
    ui(
        () -> {
          model.context.text.set("x".repeat(StandingContext.LONGEST + 1));
          model.save(() -> notices.add("Saved"));
        });
    assertThat(read(model.problem::get)).contains("1 character too long");
    assertThat(envFile()).doesNotExist();

    ui(() -> model.context.text.set("We are six engineers."));
    assertThat(open().context.text.get())
        .as("what is typed outlives the sheet")
        .isEqualTo("We are six engineers.");
    save(model);
    assertThat(home.resolve("context.md")).hasContent("We are six engineers.");
  }

  @Test
  void aStandingContextThatCannotBeReadIsNotWrittenOver() throws IOException {
    String tooLong = "x".repeat(StandingContext.LONGEST + 1);
    Files.writeString(home.resolve("context.md"), tooLong);
    SettingsViewModel model = open();
    assertThat(model.context.status.getValue().text()).contains("shorten it");
    ui(() -> model.context.text.set("Short."));
    save(model);
    assertThat(home.resolve("context.md")).hasContent(tooLong);
  }
}
