package dev.consilium.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.experts.Expert;
import dev.consilium.report.Format;
import dev.consilium.testing.Act;
import dev.consilium.testing.Checkout;
import dev.consilium.testing.FakeHub;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javafx.scene.input.KeyCode;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Draws every view into {@code target/screenshots}, for a person to look at. */
@Tag("screenshots")
class ScreenshotsTest extends WithWindow {
  @ParameterizedTest
  @CsvSource({"2,light", "2,dark", "3,light", "3,dark", "10,light", "10,dark"})
  void run(int experts, String theme) throws Exception {
    environment.put("CONSULT_THEME", theme);
    Script.play(provider);
    CompletableFuture<Void> go = new CompletableFuture<>();
    provider.on(
        a -> a.step().equals("review") && a.expert().startsWith("backend") && !go.isDone(),
        a -> go.thenApply(_ -> Act.say(Replies.usual(a))).join());
    openWindow();
    if (experts == 3) {
      screenshot("start-" + theme);
    } else {
      click("#expertPicker");
      click("#set-essentials");
      for (Expert expert :
          experts == 2 ? List.<Expert>of() : consilium.experts().catalog().experts()) {
        if (!expert.id().endsWith("end_expert")) {
          click("#pick-" + expert.id());
        }
      }
      screenshot("picker-" + theme);
      robot.type(KeyCode.ESCAPE);
    }
    ask(Script.PROBLEM);
    untilShown((experts - 1) * (experts - 1) + " of ");
    eachSize("mid-" + experts + "-" + theme);
    go.complete(null);
    untilShown("is ready");
    eachSize("ready-" + experts + "-" + theme);
    untilAnswered();
    eachSize("end-" + experts + "-" + theme);
    click("#changesFold");
    eachSize("changes-" + experts + "-" + theme);
    showProcess();
    click("#vote-AB");
    screenshot("sheet-" + theme);
    assertThat(screen()).contains("vote on");
    robot.type(KeyCode.ESCAPE);
    click("#node-A");
    screenshot("one-expert-" + experts + "-" + theme);
    click("#findingsTab");
    screenshot("findings-" + experts + "-" + theme);
    for (String grouping : List.of("By solution", "By reviewer", "By severity")) {
      press("#grouping", grouping);
      screenshot("findings-" + grouping.substring(3) + "-" + experts + "-" + theme);
    }
    for (String menu : List.of("bySeverity", "byExpert", "grouping")) {
      click("#" + menu);
      screenshot("findings-menu-" + menu + "-" + experts + "-" + theme);
      robot.type(KeyCode.ESCAPE);
    }
  }

  private void eachSize(String name) throws IOException {
    resize(1920, 1080);
    screenshot(name + "-1920");
    resize(1024, 680);
    screenshot(name + "-1024");
    resize(1280, 800);
    screenshot(name + "-1280");
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void setup(String theme) throws Exception {
    use();
    environment.putAll(
        Map.of(
            "CONSULT_THEME",
            theme,
            "OLLAMA_URL",
            provider.url() + "/ollama",
            "LMSTUDIO_URL",
            provider.url() + "/openai/v1"));
    openWindow();
    untilShown("Use Ollama with");
    screenshot("welcome-" + theme);
    click("#vendor");
    click("A gateway…");
    screenshot("welcome-gateway-" + theme);
    closeWindow();
    environment.putAll(provider.environment(home, "anthropic", "openai", "google"));
    openWindow();
    screenshot("start-" + theme);
    click("#modelPicker");
    robot.sleep(1000);
    screenshot("models-" + theme);
    robot.type(KeyCode.ESCAPE);
    click("#settings");
    provider.on("check", _ -> Replies.json(Replies.reply("It works.")));
    click("#test-anthropic");
    untilShown("The test: ");
    screenshot("settings-tested-" + theme);
    enter("#connectionName", "work");
    click("#addOwn");
    screenshot("settings-own-" + theme);
    for (String page : List.of("Providers", "Seats", "Limits", "General")) {
      click(page);
      screenshot("settings-" + page + "-" + theme);
    }
    robot.type(KeyCode.ESCAPE);
    click("#team");
    ask(Script.PROBLEM);
    untilAnswered();
    click("#cost");
    screenshot("cost-" + theme);
    assertThat(screen()).contains("Total");
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void sessions(String theme) throws Exception {
    environment.put("CONSULT_THEME", theme);
    Script.play(provider);
    command(
        "-p", "Should sessions move to signed tokens?", "--memory-session", "登录 · تسجيل الدخول 🙂");
    openWindow();
    FileUtils.write(
        files.resolve("db/schema.sql").toFile(), "create table orders (\n  id bigint\n);", UTF_8);
    FileUtils.write(files.resolve("db/.env").toFile(), "A=1", UTF_8);
    drop(
        Samples.pdf(files.resolve("design.pdf"), "Retention is 7 days", Samples.DIAGRAM_PAGE),
        Samples.png(files.resolve("map.png")),
        files.resolve("db"));
    enter("#problem", "Will the Redis cache stampede, and can an attacker reuse a JWT?");
    untilShown("schema.sql");
    untilShown("Suggested");
    screenshot("attach-" + theme);
    click("map.png");
    screenshot("preview-" + theme);
    robot.type(KeyCode.ESCAPE);
    click("#experts");
    screenshot("editor-" + theme);
    click("Full stack");
    screenshot("sets-" + theme);
    robot.type(KeyCode.ESCAPE);
    click("#submit");
    untilAnswered();
    ask("@database Does the order of the steps matter?");
    until(() -> has("#copyReply"));
    eachSize("reply-" + theme);
    click("#toPanel");
    eachSize("convene-" + theme);
    ask(Script.PROBLEM);
    until(() -> robot.lookup(".turn").queryAll().size() == 2);
    untilAnswered();
    screenshot("follow-up-" + theme);
    click("#export");
    screenshot("export-" + theme);
    assertThat(
            consilium
                .report(consilium.sessions().entries().getFirst().id())
                .saveAs(Path.of("target/screenshots/report.html"), Format.HTML))
        .exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void room(String theme) throws Exception {
    environment.put("CONSULT_THEME", theme);
    provider.on(
        "turn",
        asked ->
            asked.expert().startsWith("database")
                ? "Dead rows pile up, plans go stale, and in the end **transaction ids wrap around** and writes stop. Tune `autovacuum_vacuum_cost_limit` instead. @infrastructure, who would notice?"
                : "Nobody, until the disk fills. 先加监控，再改配置。 راقب القرص أولاً 🙂 @database");
    openWindow();
    click("#quick");
    enter("#problem", "What breaks if we disable autovacuum?");
    untilShown("Wakes");
    screenshot("quick-" + theme);
    click("#submit");
    untilShown("is used up");
    robot.clickOn("#message").write("@d");
    screenshot("room-" + theme);
    click("#settings");
    click("MCP");
    screenshot("settings-MCP-" + theme);
    assertThat(screen()).contains("mcpServers");
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void decision(String theme) throws Exception {
    environment.put("CONSULT_THEME", theme);
    Script.play(provider);

    provider.on(
        "synthesis",
        _ ->
            Script.FIRST_TAKE
                + "\nIt cascades [schema.sql, line 2: \"on delete cascade\"] and is audited [schema.sql, line 9: \"audit trigger\"].");
    provider.times(
        1,
        asked -> asked.is("analysis", "infra"),
        _ -> new Act.Fail(429, "{}", Map.of("retry-after", "8")));
    provider.on(
        asked -> asked.is("review", "database") && asked.solution().equals("A"),
        _ -> Faults.ALL.get("overloaded"));
    CompletableFuture<Void> factAdded = new CompletableFuture<>();
    provider.times(
        1,
        asked -> asked.step().equals("meta"),
        asked -> {
          factAdded.join();
          return Act.say(Replies.json(Replies.reply("Nothing is missing.")));
        });
    openWindow();
    drop(
        Files.writeString(
            files.resolve("schema.sql"), "create table orders (\n  on delete cascade\n)"));
    untilShown("schema.sql");
    ask(Script.PROBLEM);
    showPanels();
    untilShown("Retrying in");
    click("#addFact");
    enter("#prompt", "Finance closes the quarter on Tuesday");
    screenshot("fact-" + theme);
    click("#confirm");
    factAdded.complete(null);
    untilShown("Retry Database");
    screenshot("experts-" + theme);
    click("#back");
    untilAnswered();
    screenshot("citations-" + theme);
    click("#assumptionsFold");
    click("Change this…");
    robot.write("Sunday is free");
    screenshot("assumptions-" + theme);
    provider.on(
        asked -> asked.step().equals("synthesis"),
        _ -> Act.say("Rename it in place on Sunday.\n\n1. Pause the reports."));
    robot.type(KeyCode.ENTER);
    untilShown("You corrected an assumption");
    untilAnswered();
    for (String aspect : List.of("changes", "steering", "reasoning")) {
      click("#" + aspect + "Fold");
      screenshot(aspect + "-" + theme);
    }

    click("schema.sql:2");
    screenshot("place-" + theme);
    assertThat(screen()).contains("on delete cascade");
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void finish(String theme) throws Exception {
    environment.put("CONSULT_THEME", theme);
    Script.play(provider);
    openWindow();
    ask(Script.PROBLEM);
    untilAnswered();
    screenshot("answer-" + theme);
    click("#questionsFold");
    untilShown("Seat Security · about");
    click("#answer-1");
    screenshot("questions-" + theme);
    robot.push(KeyCode.SHORTCUT, KeyCode.F).write("replica");
    screenshot("find-" + theme);
    robot.type(KeyCode.ESCAPE).type(KeyCode.F1);
    screenshot("shortcuts-" + theme);
    robot.type(KeyCode.ESCAPE);
    showPanels();
    robot.push(KeyCode.SHORTCUT, KeyCode.EQUALS).push(KeyCode.SHORTCUT, KeyCode.EQUALS);
    click("_File");
    screenshot("zoom-" + theme);
    assertThat(screen()).contains("Backend");
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void unreviewed(String theme) throws Exception {
    environment.put("CONSULT_THEME", theme);
    Script.play(provider);
    provider.on(asked -> asked.step().equals("synthesis"), _ -> Faults.ALL.get("overloaded"));
    openWindow();
    click("#nameOptions");
    robot.write("Rename in place").type(KeyCode.ENTER).write("Expand and contract");
    eachSize("options-" + theme);
    ask(Script.PROBLEM);
    until(() -> has("#resume"));
    click("#answer-1");
    robot.write("No, on a replica");
    eachSize("unreviewed-" + theme);
    assertThat(screen()).contains("Findings against the first take");
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void anotherLocalModel(String theme) throws Exception {
    try (FakeHub hub = new FakeHub()) {
      use();
      environment.putAll(
          Map.of(
              "CONSULT_THEME",
              theme,
              "HF_ENDPOINT",
              hub.url(),
              "OLLAMA_URL",
              provider.url() + "/ollama",
              "LMSTUDIO_URL",
              provider.url() + "/openai/v1"));
      openWindow();
      untilShown("a run here");
      click("#download");
      untilShown("cannot be downloaded here");
      screenshot("local-offer-" + theme);
      resize(1024, 680);
      screenshot("local-offer-" + theme + "-1024");
      assertThat(hub.ranges).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void thinking(String theme) throws Exception {
    environment.put("CONSULT_THEME", theme);
    provider.on(
        asked -> asked.step().matches("draft|analysis|turn"),
        _ -> new Act.Say("<think>Perhaps object", Act.Ending.STALL));
    provider.on(
        asked -> asked.expert().startsWith("backend"),
        _ -> new Act.Say("Add the new column first, and", Act.Ending.STALL));
    openWindow();
    ask(Script.PROBLEM);
    untilShown("The chair is thinking.");
    screenshot("thinking-chair-" + theme);
    showPanels();
    untilShown("Thinking");
    screenshot("thinking-experts-" + theme);
    click("#fresh");
    click("#quick");
    ask("@database @backend What breaks if we disable autovacuum?");
    untilShown("thinking…");
    screenshot("thinking-room-" + theme);
    assertThat(screen()).doesNotContain("Perhaps object");
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void repository(String theme) throws Exception {
    environment.put("CONSULT_THEME", theme);
    Script.play(provider);
    Shop.research(provider);
    CompletableFuture<Void> look = new CompletableFuture<>();
    provider.on(
        asked -> asked.step().equals("research") && !Shop.isFirstLook(asked),
        _ -> look.thenApply(_ -> Act.say(Replies.requesting())).join());
    Checkout shop = Shop.largeIn(files);
    openWindow();
    drop(shop.root(), Files.writeString(files.resolve("incident.md"), "Paid twice."));
    untilShown("Reading the repository");
    screenshotNow("repo-reading-" + theme);
    enter("#problem", "Can a retry pay a refund twice, as in https://example.org/shop/pull/7?");
    untilShown("Links are not fetched");
    click("#attach");
    screenshot("repo-chip-" + theme);
    robot.type(KeyCode.ESCAPE);
    press("#change", "The uncommitted work");
    untilShown("nothing to review");
    click("#change");
    screenshot("repo-refused-" + theme);
    click("A branch against its base…");
    screenshot("repo-branch-" + theme);
    click("#confirm");
    click("#editContext");
    robot.write("Refunds must never be paid twice.");
    screenshot("repo-context-" + theme);
    robot.type(KeyCode.ESCAPE);
    enter("#problem", "");
    untilShown(" changed");
    eachSize("repo-change-" + theme);
    click("#quick");
    screenshot("repo-quick-" + theme);
    click("#quick");
    ask("");
    untilShown("Checking who calls it");
    eachSize("repo-research-" + theme);
    showPanels();
    screenshot("repo-experts-" + theme);
    look.complete(null);
    untilShown("Chosen");
    screenshot("repo-analyses-" + theme);
    click("#back");
    untilAnswered();
    screenshot("repo-answer-" + theme);
    click("refunds.py:62-63");
    eachSize("repo-lines-" + theme);
    robot.type(KeyCode.ESCAPE);
    click("#showSent");
    eachSize("repo-sent-" + theme);
    robot.type(KeyCode.ESCAPE);
    screenshot("repo-problem-" + theme);
    click("#readFrom");
    screenshot("repo-read-" + theme);
    robot.type(KeyCode.ESCAPE);
    click("#settings");
    click("#contextPage");
    screenshot("settings-Context-" + theme);
    assertThat(screen()).contains("context.md");
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void roomWithFiles(String theme) throws Exception {
    environment.put("CONSULT_THEME", theme);
    openWindow();
    click("#quick");
    drop(Files.writeString(files.resolve("schema.sql"), "create table orders"));
    untilShown("schema.sql");
    ask("@database Is this sound?");
    untilShown("A quick take");
    drop(Shop.in(files).root(), Samples.png(files.resolve("map.png")));
    untilShown("map.png");
    screenshot("room-files-" + theme);
    assertThat(screen()).contains("takes no repository");
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void decisionsAndExports(String theme) throws Exception {
    environment.put("CONSULT_THEME", theme);
    Script.play(provider);
    command("-p", Script.PROBLEM);
    command("-p", Script.PROBLEM, "--memory-session", "Orders, second attempt");
    openWindow();
    press("#decisions", ".status-pill", "#status-overridden");
    enter("#decisionNote", "We renamed it in place on Sunday, when the shop was closed.");
    enter("#lookAgain", "2020-01-01");
    click("#supersedes");
    eachSize("status-" + theme);
    press("#saveDecision");
    untilShown("1 due");
    eachSize("decisions-" + theme);
    enter("#search", "replica");
    until(() -> textOf("#history").contains("replica"));
    click(".snippet");
    until(() -> has("#export"));
    eachSize("search-" + theme);
    robot.type(KeyCode.ESCAPE).push(KeyCode.SHORTCUT, KeyCode.E);
    untilShown("The question.");
    eachSize("brief-" + theme);
    click("#format-adr");
    untilShown("Saves as 0001-");
    eachSize("record-" + theme);
    assertThat(screen()).contains("Context and Problem Statement");
  }
}
