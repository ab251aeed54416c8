package dev.consilium.desktop.composer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Setup;
import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.panel.PanelRun;
import dev.consilium.run.RunSpec;
import dev.consilium.seats.Seat;
import dev.consilium.testing.Asked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComposerViewModelTest extends WithComposer {

  private String typed() {
    return read(composer.draft().text()::get);
  }

  private List<String> seated() {
    return read(() -> options.experts().seated().getValue().stream().map(Expert::id).toList());
  }

  @Test
  void theChoicesAreSentOnceAndWhatIsTypedMeanwhileStays() {
    use("anthropic", "openai");
    open();
    ui(
        () -> {
          options.experts().seatSet("essentials");
          options.rounds().set(2);
          options.threshold().set("60%");
          options.provider().chosen().set("openai");
          composer.draft().text().set("Shard?");
          composer.submit();
          composer.submit();
          composer.draft().text().set("Shard? And when?");
        });
    eventually(() -> !started.isEmpty());
    started.getFirst().await();

    RunSpec spec = ((PanelRun) started.getFirst()).state().spec();
    assertThat(started).hasSize(1);
    assertThat(spec.problem()).isEqualTo("Shard?");
    assertThat(spec.maxRounds()).isEqualTo(2);
    assertThat(spec.threshold()).isEqualByComparingTo("0.6");
    assertThat(spec.seats())
        .extracting(Seat::expert)
        .isEqualTo(ExpertCatalog.builtIn().select("essentials"));
    assertThat(provider.asked()).extracting(Asked::provider).containsOnly("openai");
    assertThat(typed()).isEqualTo("And when?");
  }

  @Test
  void aRefusalKeepsTheTextAndGoesWithTheNextKey() {
    open();
    type("Shard?");
    ui(() -> options.experts().seat(ExpertCatalog.builtIn().select("database")));
    ui(composer::submit);
    eventually(() -> !composer.error().getValue().isEmpty());
    assertThat(typed()).isEqualTo("Shard?");
    assertThat(read(composer.busy()::getValue)).isFalse();

    type("/join chat/consult-1");
    assertThat(read(composer.error()::getValue)).isEmpty();
    ui(composer::submit);
    assertThat(joined).containsExactly("/join chat/consult-1");
    assertThat(read(composer.busy()::getValue)).isFalse();
    assertThat(provider.asked()).isEmpty();
  }

  @Test
  void aFollowUpToASessionThatWasJustDeletedIsRefusedAndKept() {
    open();
    String session = follow(send("Shard?"));
    assertThat(command("sessions", "delete", session).status()).isZero();
    provider.forgetRequests();

    type("And when?");
    ui(composer::submit);

    eventually(() -> composer.error().getValue().contains("deleted"));
    assertThat(typed()).isEqualTo("And when?");
    assertThat(provider.asked()).isEmpty();
  }

  @Test
  void theEstimateFollowsTheChoices() {
    environment.put("CONSULT_MAX_COST", "0.01");
    open();
    EstimateViewModel estimate = composer.estimate();
    eventually(() -> estimate.cost().getValue().startsWith("about $"));
    assertThat(read(estimate.note()::getValue)).endsWith("the run stops at $0.01.");
    assertThat(read(estimate.mayReachCap()::getValue)).isTrue();

    ui(() -> options.rounds().set(3));
    eventually(() -> estimate.cost().getValue().contains(" to $"));
    ui(() -> options.quick().set(true));
    eventually(() -> estimate.cost().getValue().isEmpty());
  }

  @Test
  void aSuggestedPanelIsSeatedAndThenNoLongerSuggested() {
    open();
    type("Can an attacker reuse a JWT?");
    eventually(() -> composer.suggestion().text().getValue().contains("Security"));
    assertThat(seated()).doesNotContain("security_expert");

    ui(composer.suggestion()::accept);
    assertThat(seated()).contains("security_expert");
    eventually(() -> composer.suggestion().text().getValue().isEmpty());
  }

  @Test
  void anExampleReplacesAnEarlierOneButNotTheUsersWords() {
    open();
    type("Mine");
    type(read(() -> composer.propose("First example", "default")));
    type(read(() -> composer.propose("Second example", "security_focused")));

    assertThat(typed()).isEqualTo("Mine\n\nSecond example");
    assertThat(seated()).contains("security_expert");
  }

  @Test
  void theUsersOwnExpertIsOfferedAfterARefresh() throws IOException {
    open();
    Files.writeString(
        Files.createDirectories(home.resolve("experts")).resolve("payments.md"),
        "---\ntitle: Payments\n---\nCheck the ledger.");
    ui(composer::refresh);
    ExpertsViewModel experts = options.experts();
    eventually(() -> experts.catalog().getValue().find("payments").isPresent());

    ui(() -> experts.toggle(experts.catalog().getValue().find("payments").orElseThrow()));
    ui(() -> experts.toggle(ExpertCatalog.builtIn().find("database").orElseThrow()));
    send("Refund?");
    assertThat(provider.asked("analysis"))
        .extracting(Asked::expert)
        .contains("payments", "backend_expert")
        .doesNotContain("database_expert");
  }

  @Test
  void aQuickQuestionSaysWhomItWakesAndOpensARoom() {
    open();
    MentionsViewModel mentions = composer.mentions();
    ui(() -> mentions.caretAfter("Ask @"));
    assertThat(read(mentions.offers()::getValue)).isEmpty();
    ui(() -> options.quick().set(true));
    eventually(() -> mentions.offers().getValue().contains("@security"));
    assertThat(read(mentions.offers()::getValue)).doesNotContain("@everyone", "@jam");

    type("What breaks if we disable autovacuum?");
    eventually(
        () ->
            composer.suggestion().text().getValue().equals("Wakes Database (matches autovacuum)"));
    ui(composer::submit);
    eventually(() -> !started.isEmpty());
    started.getFirst().await();
    assertThat(provider.asked()).extracting(Asked::step).containsOnly("turn");
    assertThat(typed()).isEmpty();
  }

  @Test
  void aQuickQuestionTakesItsAttachment() throws IOException {
    open();
    attach(write("schema.sql", "create table orders;"));
    type("@database Sound?");
    ui(() -> options.quick().set(true));
    ui(composer::submit);
    eventually(() -> !started.isEmpty());
    started.getFirst().await();

    assertThat(provider.asked("turn").getFirst().prompt()).contains("create table orders;");
    assertThat(read(() -> drafts().of(Drafts.NEW))).isEqualTo(Draft.EMPTY);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aProviderChosenForOtherWorkNeverCarriesOverToASession(boolean team) {
    use("anthropic", "openai", "google");
    open();
    ProviderViewModel where = options.provider();
    ui(() -> where.chosen().set("openai"));
    RunSpec first = send("Shard?");
    ui(
        () -> {
          where.chosen().set("google");
          where.team().set(team);
          options.experts().seatSet("security_focused");
        });

    String session = follow(first);
    assertThat(read(where.label()::getValue)).isEqualTo("OpenAI");
    RunSpec second = send("And when?");
    assertThat(provider.asked()).extracting(Asked::provider).containsOnly("openai");
    assertThat(second.seats()).isEqualTo(first.seats());
    assertThat(consilium().sessions().get(session).turns()).isEqualTo(2);
  }

  @Test
  void aSessionHasItsOwnDraftAndKeepsItsChoicesWhileItIsOpen() {
    open();
    RunSpec first = send("Shard?");
    type("Something new");
    follow(first);
    assertThat(typed()).isEmpty();
    type("Half a follow-up");
    ui(() -> options.experts().seatSet("security_focused"));

    follow(first);
    assertThat(seated()).contains("security_expert");
    ui(composer::begin);
    assertThat(typed()).isEqualTo("Something new");
    follow(first);
    assertThat(typed()).isEqualTo("Half a follow-up");
    assertThat(seated()).doesNotContain("security_expert");
  }

  @Test
  void providersAreKnownAtOnceAndOneThatLosesItsKeyIsGivenUp() {
    use("anthropic", "google");
    String key = environment.remove("GOOGLE_API_KEY");
    Setup setup = consilium().setup();
    setup.save(Map.of("GOOGLE_API_KEY", key));
    open();
    assertThat(read(() -> new ProviderViewModel(setup, background).choices().getValue()))
        .as("before anything has been read")
        .containsExactly(ProviderViewModel.USUAL, "anthropic", "google");
    ProviderViewModel where = options.provider();
    ui(() -> where.chosen().set("google"));
    ui(() -> where.team().set(true));

    setup.save(Map.of("GOOGLE_API_KEY", ""));
    ui(composer::refresh);
    eventually(() -> !where.canTeam().getValue());
    assertThat(read(where.team()::get)).isFalse();
    assertThat(read(where.label()::getValue)).isEqualTo("Anthropic");
  }

  @Test
  void namesakesAreBothKeptAndAFolderIsSentAsItIsNow() throws IOException {
    write("app/kept.txt", "Still here.");
    Path gone = write("app/gone.txt", "Since deleted.");
    open();
    attach(write("orders/index.ts", "export const orders = 1;"));
    attach(write("billing/index.ts", "export const billing = 2;"));
    attach(files.resolve("app"));
    Files.delete(gone);
    write("app/new.txt", "Added later.");
    attach(files.resolve("app"));

    send("Sound?");
    assertThat(provider.asked("analysis").getLast().body().toString())
        .contains("orders = 1", "billing = 2", "Still here.", "Added later.")
        .doesNotContain("Since deleted.");
    assertThat(read(() -> drafts().of(Drafts.NEW))).isEqualTo(Draft.EMPTY);
  }

  @Test
  void namedOptionsOutliveARestartAndAreSentOnce() {
    open();
    ui(
        () -> {
          composer.named().type(0, "Shard, by tenant");
          composer.named().type(1, " ");
          composer.named().type(2, "Wait");
        });
    close();
    closeDrafts();
    open();
    assertThat(read(composer.named().open()::getValue)).isTrue();
    assertThat(read(() -> composer.named().fields().getValue()))
        .containsExactly("Shard, by tenant", " ", "Wait", "");

    assertThat(send("What now?").userOptions()).containsExactly("Shard, by tenant", "Wait");
    assertThat(read(() -> composer.named().fields().getValue())).containsExactly("", "");
  }

  @Test
  void thereAreSixOptionsAtMostAndRefusedOnesAreKept() {
    open();
    ui(
        () ->
            IntStream.range(0, 6)
                .forEach(i -> composer.named().type(i, i == 0 ? "x".repeat(300) : "Way " + i)));
    type("Which?");
    ui(composer::submit);
    eventually(() -> composer.error().getValue().startsWith("An option needs a name"));
    ui(() -> options.quick().set(true));
    ui(composer::submit);

    assertThat(read(composer.error()::getValue)).contains("rates no options");
    assertThat(read(() -> composer.named().fields().getValue())).hasSize(6).doesNotContain("");
    assertThat(provider.asked()).isEmpty();
  }
}
