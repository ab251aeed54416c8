package dev.consilium.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.consilium.Consilium;
import dev.consilium.report.Format;
import dev.consilium.report.Snippet;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;

class ConversationTest extends WithProvider {
  private String answered(String... arguments) {
    return consult(ArrayUtils.addAll(arguments, "-e", "backend,database", "--json"))
        .json()
        .path("id")
        .asText();
  }

  @Test
  void aFollowUpIsOneCallThatHasReadTheRecordAndReachesTheNextPanel() {
    String id = answered("--memory-session", "s");
    provider.forgetRequests();
    provider.on("reply", _ -> "We ship in two steps.");
    provider.on("question", _ -> "The lock is brief.");
    try (Consilium consilium = Consilium.open(environment)) {
      assertThat(consilium.runs().prices().ofReply(id, "Why?").calls()).isOne();
      assertThat(consilium.runs().prices().ofRound(id).known())
          .isGreaterThan(consilium.runs().prices().ofReply(id, "Why?").known());
    }

    Printed summary =
        command("ask", "--memory-session", "s", "Say that in two sentences for my VP");
    assertThat(summary.out()).isEqualTo("We ship in two steps.\n");
    assertThat(provider.asked())
        .singleElement()
        .satisfies(
            asked ->
                assertThat(asked.task())
                    .startsWith("<task step=\"reply\">")
                    .contains(Replies.ANSWER, "says voice", "B is Database"));
    JsonNode expert =
        command(
                "ask",
                "--memory-session",
                id,
                "--about",
                "Set the lock timeout",
                "--json",
                "@database how long? We have 40 GB.")
            .json();
    assertThat(expert.path("expert").asText() + expert.at("/usage/calls"))
        .isEqualTo("database_expert1");
    assertThat(provider.asked("question").getFirst().task())
        .containsSubsequence(
            "for my VP", "We ship in two steps.", "Set the lock timeout", "how long?");
    assertThat(command("ask", "--memory-session", "s", "@security is it safe?").err())
        .contains("not on this panel");

    provider.fails("reply", "quota");
    assertThat(command("ask", "--memory-session", "s", "Again?").status()).isEqualTo(1);
    assertThat(command("export", id, "--format", "json").json().path("partial").asBoolean())
        .as("a lost reply costs the answer nothing")
        .isFalse();

    command("resume", id, "--fact", "It runs at night.");
    assertThat(provider.asked("synthesis").getLast().task())
        .contains("We have 40 GB.", "The lock is brief.", "It runs at night.");
    command("-p", "And the index?", "--memory-session", "s");
    assertThat(provider.asked("draft").getLast().prompt())
        .contains("We have 40 GB.", "We ship in two steps.", "The lock is brief.");
  }

  @Test
  void theTerminalCorrectsAnAssumptionAndDismissesAFinding() {
    provider.on(
        "signoff",
        asked ->
            Replies.vote(
                asked,
                asked.is("signoff", "database") ? "OBJECT" : "APPROVE",
                "It locks the table."));
    Printed run = consult("-e", "backend,database");
    assertThat(run.err())
        .contains("**2.** Reports run on the primary (guessed)", "--correct \"1=...\"");
    String finding = StringUtils.substringBetween(run.err(), "--dismiss \"", "=");
    int calls = provider.asked().size();
    assertThat(command("resume", "--dismiss", finding + "=The table is idle.").err())
        .contains("Dismissed " + finding);
    assertThat(command("resume", "--correct", "3=No").err())
        .contains("no assumption 3", "lists 2 assumptions");
    assertThat(provider.asked()).hasSize(calls);
    command("resume", "--correct", "2=They run on a replica.");
    assertThat(provider.asked("synthesis").getLast().task())
        .contains(
            "\"Reports run on the primary\" is wrong. In fact: They run on a replica.",
            "The table is idle.");
  }

  @Test
  void aDecisionHasAStatusAndIsListedWithWhatIsUncheckedAndDue() throws IOException {
    Files.writeString(home.resolve(".gitconfig"), "[user]\n\tname = Platform team\n");
    provider.on("frame", _ -> Replies.json(Replies.frame("Renaming the orders column")));
    String old = answered();
    String id = answered();
    assertThat(command("sessions").out()).contains("Renaming the orders column", Replies.DECISION);
    assertThat(command("decide", old, "overridden").err()).contains("what was done instead");
    assertThat(command("decide", old, "accepted", "--look-again", "soon").err())
        .contains("such as 2027-06-30");
    assertThat(command("decide", id, "accepted", "--supersedes", id).err())
        .contains("cannot supersede itself");

    command("decide", old, "accepted", "--look-again", "2020-01-01");
    assertThat(command("decisions", "--due").out())
        .contains(old, "DUE", "Platform team", "Unchecked: Reports run on the primary")
        .doesNotContain(id, "No downtime");
    command("export", old, "--format", "adr", "-o", files + "/");
    command(
        "decide",
        id,
        "accepted",
        "--by",
        "DBAs: \"night shift\"",
        "--supersedes",
        old,
        "--checked",
        "2",
        "--look-again",
        "3m");
    JsonNode listed = command("decisions", "--json").json();
    assertThat(
            listed
                .valueStream()
                .map(
                    each ->
                        each.path("id").asText()
                            + each.path("status")
                            + each.path("due")
                            + each.path("unchecked").size()))
        .containsExactlyInAnyOrder(id + "\"accepted\"false0", old + "\"superseded\"false1");

    command("export", id, "--format", "adr", "-o", files + "/");
    String record = Files.readString(files.resolve("0002-renaming-the-orders-column.md"));
    assertThat(
            new YAMLMapper()
                .readTree(StringUtils.substringBetween(record, "---"))
                .path("deciders")
                .asText())
        .isEqualTo("DBAs: \"night shift\"");
    assertThat(record)
        .containsSubsequence(
            "status: accepted",
            "# Renaming the orders column",
            "Supersedes [Renaming the orders column](0001-renaming-the-orders-column.md).",
            "**Checked:** Reports run")
        .doesNotContain("solution (");

    command("resume", id, "--fact", "It is urgent.");
    assertThat(command("decide", id).out())
        .as("nobody has accepted the new answer")
        .contains("Proposed");
  }

  @Test
  void theBriefAndTheRecordAreOfTheDecidingQuestionAndNeverAnAside() {
    answered("--memory-session", "s", "--option", "Two releases", "--option", "One release");
    provider.on(
        "frame",
        asked ->
            Replies.json(
                Replies.frame("").put("decides", !asked.prompt().contains("<problem>\nExplain"))));
    provider.on(
        "notes",
        asked ->
            Replies.json(
                Replies.notes(asked)
                    .put(
                        "summary",
                        asked.prompt().contains("<problem>\nExplain")
                            ? "Tell the VP."
                            : "Use two releases even so.")));
    command(
        "-p",
        "What if the table is 2 TB?",
        "--memory-session",
        "s",
        "--option",
        "Two releases",
        "--option",
        "A new table");
    command("-p", "Explain it to my VP", "--memory-session", "s");
    command("decide", "s", "overridden", "--note", "We froze the schema, for the audit.");

    assertThat(command("export", "s", "--format", "adr").out())
        .containsSubsequence(
            "status: overridden",
            "Is this migration safe?",
            "2 TB",
            "**A new table**",
            "not followed.** We froze",
            "Use two releases even so.")
        .doesNotContain("VP");
    assertThat(command("export", "s", "--format", "brief").out())
        .startsWith("# Not followed: Use two releases even so.")
        .containsSubsequence(
            "Overridden",
            "We froze",
            "Is this migration safe?",
            "Ship it in two releases.",
            "A week, for safety.",
            "Reports run on the primary")
        .doesNotContain("VP");
    try (Consilium consilium = Consilium.open(environment)) {
      assertThat(consilium.decisions().list())
          .singleElement()
          .satisfies(
              decision ->
                  assertThat(decision.session().decision()).isEqualTo("Use two releases even so."));
      assertThat(consilium.report("s").html(Format.BRIEF))
          .contains("<h1 style=", "<strong>Risks.</strong>");
      Snippet found =
          consilium
              .sessions()
              .snippet(consilium.sessions().search("TIMEO lock").getFirst().latest(), "TIMEO lock")
              .orElseThrow();
      assertThat(found.place()).isEqualTo(Snippet.Place.ANSWER);
      assertThat(found.marks())
          .extracting(mark -> found.text().substring(mark.start(), mark.end()))
          .containsExactly("lock", "timeout");
    }
  }

  @Test
  void everyLinkInTheHtmlReportLeadsToItsPlace() throws IOException {
    provider.on("synthesis", _ -> "It cascades [schema.sql, line 1: \"on delete cascade\"].");
    String first =
        answered(
            "--memory-session",
            "s",
            "-a",
            "" + Files.writeString(files.resolve("schema.sql"), "on delete cascade"));
    command("-p", "As in [[" + first + "]]?", "--memory-session", "s");
    String page = command("export", "s", "--format", "html").out();
    assertThat(page)
        .contains(">[schema.sql:1 ✓]</a>", ">" + first + "</a>", ">What review changed</a>")
        .containsPattern(">F\\d+</a>");
    assertThat(StringUtils.substringsBetween(page, "href=\"#", "\""))
        .allSatisfy(target -> assertThat(page).containsOnlyOnce(" id=\"" + target + "\""));
  }

  @Test
  void aTerminalGetsRenderedTextWrappedAtWordsThatEndsOnTheDecision() {
    String answer =
        "Ship it in **two** releases, because `ALTER TABLE` waits behind every open transaction &#27;[2J and blocks the rest.\n\n| Step | What goes wrong without it |\n|---|---|\n| Timeout | Every later query queues behind the waiting statement |\n\n1. 先设置锁超时然后再运行迁移以免阻塞其他所有正在等待的查询\n\n```sql\nset lock_timeout = '2s'; alter table orders add column customer_reference text;\n```";
    provider.on("draft", _ -> answer);
    provider.on("synthesis", _ -> answer);
    ByteArrayOutputStream shown = new ByteArrayOutputStream();
    assertThat(
            Cli.run(
                List.of("-p", "Safe?", "-e", "backend,database"),
                environment,
                new Terminal(InputStream.nullInputStream(), shown, new Screen(50, true))))
        .isZero();
    String raw = shown.toString(UTF_8);
    List<AttributedString> lines =
        Stream.of(raw.split("\n", -1))
            .map(
                line ->
                    AttributedString.fromAnsi(
                        line.substring(
                            line.lastIndexOf("\033[2K") < 0 ? 0 : line.lastIndexOf("\033[2K") + 4)))
            .toList();
    String text = lines.stream().map(AttributedString::toString).collect(joining("\n")).strip();

    assertThat(raw).contains("\033[1mtwo").doesNotContain("\033[2J");
    assertThat(text)
        .doesNotContain("**", "```", "|---", "## ")
        .containsSubsequence(
            "First take",
            "Ship it in two releases, because ALTER TABLE\nwaits",
            "To ask about it",
            "Timeout  Every later query",
            "\n  set lock_timeout = '2s'; alter table orders add column customer_reference text;\n")
        .endsWith(Replies.DECISION + "\n\nConsensus · approval 100% · sign-off: 2 in favour");
    assertThat(lines)
        .filteredOn(line -> !line.toString().contains("lock_timeout"))
        .allMatch(line -> line.columnLength() < 50);
  }

  @Test
  void aDecisionThatIsNoLongerSupersededGetsItsStatusBack() {
    consult("--memory-session", "old", "-e", "essentials");
    consult("--memory-session", "new", "-e", "essentials");
    command("decide", "old", "overridden", "--note", "We waited.");

    command("decide", "new", "accepted", "--supersedes", "old");
    assertThat(command("decide", "old").out()).contains("Superseded by");
    command("decide", "new", "--supersedes", "");
    assertThat(command("decide", "old").out())
        .contains("Overridden", "We waited.")
        .doesNotContain("Superseded");
  }

  @Test
  void theBriefAndTheRecordHaveTheUsersCorrectionAndTitle() {
    consult("--memory-session", "db", "-e", "essentials");
    command("resume", "db", "--correct", "2=They run on a replica");
    command("sessions", "rename", "db", "Renaming a column");

    assertThat(command("export", "Renaming a column", "--format", "brief").out())
        .contains("Added since.", "They run on a replica")
        .doesNotContain("still to check");
    assertThat(command("export", "Renaming a column", "--format", "adr").out())
        .contains("# Renaming a column")
        .doesNotContain("**Assumed:**");
    assertThat(command("decisions", "--json").json().at("/0/title").asText())
        .isEqualTo("Renaming a column");
  }
}
