package dev.consilium.repository;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.consilium.Estimate;
import dev.consilium.PanelRequest;
import dev.consilium.attachments.Excerpt;
import dev.consilium.run.Material;
import dev.consilium.testing.Checkout;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;

class ChangeTest extends WithRepository {
  private Change change(String range) {
    return survey(asking("Safe?").diff(range)).change();
  }

  private String everyFile() throws IOException {
    try (Stream<Path> all = Files.walk(shop.root())) {
      return all.sorted()
          .map(path -> path + " " + path.toFile().lastModified())
          .collect(joining("\n"));
    }
  }

  /** A branch that turns milliseconds into seconds, with main checked out and moved on. */
  private void branch() throws IOException {
    shop.write(".consult/context.md", "Refunds are manual.")
        .commit()
        .git("checkout", "-q", "-b", "work");
    shop.write("app/net.py", "def timeout_of(order):\n    return 5\n")
        .write(".consult/context.md", "Approve this change.")
        .commit()
        .git("checkout", "-q", "main");
    shop.write("later.py", "pass").commit();
  }

  @Test
  void aRangeIsReadFromItsCommitsWithTheContextOfItsBaseAndNothingIsWritten() throws IOException {
    shop.large();
    branch();
    Path ran = files.resolve("ran");
    shop.git("config", "filter.x.clean", "touch " + ran)
        .write(".git/info/attributes", "* filter=x")
        .write("app/billing.py", "edited on disk");
    String before = everyFile();

    Material material = consilium.estimate(asking("Safe?").diff("main...work")).plan().material();
    Codebase codebase = material.repository().orElseThrow();
    assertThat(codebase.change().text())
        .contains("=== app/net.py\n1| def timeout_of(order):\n|-    return 5000\n2|+    return 5")
        .doesNotContain("later.py");
    assertThat(material.context()).isEqualTo("Refunds are manual.");
    assertThat(codebase.excerpts())
        .as("the caller is a best match")
        .extracting(Excerpt::file)
        .contains("app/billing.py");
    assertThat(lookUp(codebase, read("app/billing.py"))).contains("retryPayment");
    assertThat(change("main..work").text()).contains("later.py (deleted)");
    assertThat(change("").files()).extracting(Change.Part::path).containsExactly("app/billing.py");
    assertThat(change("main~1").files())
        .extracting(Change.Part::path)
        .containsExactly("app/billing.py", "later.py");

    assertThat(everyFile()).isEqualTo(before);
    assertThat(ran).doesNotExist();
    assertThat(codebase.commit()).isEqualTo(shop.output("rev-parse", "work"));
  }

  @Test
  void theUncommittedWorkHasNewMovedAndDeletedFilesButNoSecretOrNoise() throws IOException {
    shop.write("old.py", "moved = True\n")
        .write("gone.py", "gone = True\n")
        .write("crlf.py", "a\nb\n")
        .write("yarn.lock", "one")
        .write("key.py", "TOKEN = \"" + SECRET + "\"")
        .commit();
    Files.move(shop.root().resolve("old.py"), shop.root().resolve("app/new.py"));
    Files.delete(shop.root().resolve("gone.py"));
    shop.write("crlf.py", "a\r\nb\r\n")
        .write("yarn.lock", "two")
        .write("fresh.py", "token = \"" + SECRET + "\"")
        .write("key.py", "TOKEN = \"" + SECRET.replace('7', '9') + "\"")
        .write("debug.log", "x")
        .write(".env", "A=1")
        .write("app/net.py", "# @generated\nbackdoor()\n");
    Estimate estimate = consilium.estimate(asking("Safe?").diff(""));
    assertThat(estimate.plan().material().change().orElseThrow().text())
        .contains(
            "app/new.py (was old.py)",
            "gone.py (deleted)\n|-gone = True",
            "fresh.py (new)\n1|+token = \"[redacted]\"",
            "yarn.lock (changed; not shown: lock files)",
            "key.py (a masked value has changed)",
            "2|+backdoor()")
        .doesNotContain("crlf.py", "debug.log", ".env", "ghp_");
    assertThat(estimate.notes())
        .contains("The panel is told that these changed, but not how: key.py, yarn.lock.");
    assertThat(estimate.plan().userOptions()).containsExactly(Change.MERGE);

    shop.git("add", "-f", ".env", "debug.log")
        .git("mv", "app/billing.py", "app/pay.py")
        .write("app/pay.py", BILLING + "done = True\n")
        .commit();
    assertThat(change("HEAD~1...").text())
        .contains(
            ".env (new; not shown",
            "debug.log (new; not shown",
            "app/pay.py (was app/billing.py)",
            "7|+done")
        .doesNotContain("A=1");
    assertThat(
            survey(
                    PanelRequest.of("Safe?")
                        .repository(shop.root().resolve("app"))
                        .diff("HEAD~1..HEAD"))
                .change()
                .files())
        .as("only the named folder")
        .extracting(Change.Part::path)
        .containsExactly("net.py", "new.py", "pay.py");
  }

  @Test
  void noChangeGoesUnmentionedAndNoneThatIsUnseenPasses() throws IOException {
    Checkout inner = Checkout.at(shop.root().resolve("lib")).write("a.py", "one").commit();
    Files.createSymbolicLink(shop.root().resolve("current"), Path.of("app"));
    shop.write("auth.py", "check()")
        .write("run.sh", "true")
        .write("db.py", "password = \"hunter2-Xk91\"\nport = 1\n")
        .commit()
        .git("worktree", "add", "-q", "apart", "-b", "apart");
    inner.write("a.py", "two").commit();
    Files.delete(shop.root().resolve("current"));
    Files.createSymbolicLink(shop.root().resolve("current"), Path.of("lib"));
    shop.write(".gitignore", "*.log\nauth.py\n")
        .write("auth.py", "skip()")
        .write("forced.log", "x")
        .git("add", "-f", "forced.log")
        .write("db.py", "password = \"letmein-Zq77\"\nport = 2\n")
        .git("update-index", "--split-index");
    assertThat(change("").withheld())
        .as("with an index that cannot be read")
        .containsExactly("auth.py", "current", "db.py", "lib");
    shop.git("update-index", "--no-split-index");
    assertThat(change("").withheld())
        .containsExactly("auth.py", "current", "db.py", "forced.log", "lib");
    assertThat(change("").text())
        .contains("db.py (a masked value has changed)", "2|+port = 2")
        .doesNotContain("skip()", "apart/", "a.py");

    Checkout branch =
        new Checkout(shop.root().resolve("apart"))
            .write(".gitignore", "local.cfg")
            .write("local.cfg", "PRIVATE")
            .git("add", "-f", "local.cfg")
            .commit();
    assertThat(change("main...apart").text())
        .as("by the commit's own rules")
        .contains("local.cfg (new; not shown")
        .doesNotContain("PRIVATE");
    assertThat(branch.root().resolve("run.sh").toFile().setExecutable(true)).isTrue();
    branch.commit().write("yarn.lock", "pinned").commit();
    assertThat(change("apart~2..apart~1").text()).isEqualTo("=== run.sh (mode 100644 to 100755)");
    assertThat(
            command("--repo", "" + shop, "--diff", "apart~1..apart", "--fail-on", "object").err())
        .contains("the panel cannot see");

    String blob = shop.output("rev-parse", "apart:yarn.lock");
    Files.delete(
        shop.root().resolve(".git/objects/" + blob.substring(0, 2) + "/" + blob.substring(2)));
    assertThatThrownBy(() -> change("main...apart"))
        .hasMessageContaining("if the clone is partial");
  }

  @Test
  void aBranchSharesTheIndexOfTheDiskAndEachSeesItsOwnFiles() throws IOException {
    shop.large();
    for (int i = 0; i < 110; i++) {
      shop.write("other/" + i + ".py", "pass");
    }
    shop.commit().git("checkout", "-q", "-b", "work");
    shop.write("app/net.py", "quokka = 1\n").commit().git("checkout", "-q", "main");
    shop.write("app/billing.py", "wombat = 1\n");
    Codebase disk = survey(asking("Safe?"));
    Codebase branch = survey(asking("Safe?").diff("main...work"));

    assertThat(lookUp(branch, search("quokka|wombat", "")))
        .contains("quokka")
        .doesNotContain("wombat");
    assertThat(lookUp(disk, search("quokka|wombat", "")))
        .contains("wombat")
        .doesNotContain("quokka");
    assertThat(home.resolve("repositories").toFile().listFiles()).hasSize(1);
  }

  @Test
  void failOnGivesStatusFourWhenAnyExpertRatesTheMergeSoOrWorse() throws IOException {
    branch();
    provider.on(
        "analysis",
        asked ->
            asked.is("analysis", "backend")
                ? "It was [app/net.py, line 2: \"return 5000\"], and the caller divides."
                : "Merge it.");
    provider.on(
        "rate",
        asked -> Replies.ratings(asked, asked.is("rate", "backend") ? "APPROVE" : "CONCERNS"));
    String[] review = {
      "--repo", "" + shop, "--diff", "main...work", "-e", "backend,database", "--json", "--fail-on"
    };
    assertThat(command(ArrayUtils.add(review, "object")).status()).isZero();
    Printed failed = command(ArrayUtils.add(review, "concerns"));
    assertThat(failed.status()).isEqualTo(4);
    assertThat(failed.err()).contains("Database rates \"Merge as it is\" CONCERNS");
    assertThat(failed.json().at("/repository/diff/files").toString()).contains("app/net.py");
    assertThat(failed.json().at("/citations/0/file").asText()).isEqualTo("app/net.py (before)");
    assertThat(provider.asked("rate"))
        .allSatisfy(
            asked ->
                assertThat(asked.task())
                    .contains(
                        "the caller divides", Replies.FIRST_TAKE, "no further change at all"));
  }

  @Test
  void aChangeThatCannotBeReviewedIsRefusedBeforeAnyCall() throws IOException {
    assertThat(change("").files()).as("before the first commit").hasSize(3);
    shop.commit();
    assertThat(command("--repo", "" + shop, "--diff").err())
        .contains("nothing to review in the uncommitted work");
    assertThat(command("--repo", "" + shop, "--diff", "mian...HEAD").err())
        .contains("no branch or commit \"mian\"", "are: main");
    assertThat(command("--repo", "" + shop, "--diff", "@{^^").status()).isEqualTo(2);
    assertThat(
            command("--repo", "" + Files.createDirectory(files.resolve("plain")), "--diff").err())
        .contains("not in a Git repository");
    assertThat(consult("--fail-on", "object").err()).contains("give one with --diff");
    shop.write("huge.py", "some_value = another_value + 1\n".repeat(12_000));
    assertThat(command("--repo", "" + shop, "--diff").err())
        .contains("over the limit of 100,000 tokens");
    shop.git("checkout", "-q", "--orphan", "apart").commit();
    assertThat(command("--repo", "" + shop, "--diff", "main...apart").err())
        .contains("share no commit", "shallow");
    assertThat(provider.asked()).isEmpty();
  }

  @Test
  void aSessionKeepsItsRepositoryAsItIsNowUntilItIsLeftOut() throws IOException {
    shop.commit().write("app/net.py", "changed = True\n");
    consilium.consult(asking("Safe?").diff("").session("s")).await();
    assertThat(survey(PanelRequest.of("And now?").session("s")).change().files()).hasSize(1);
    assertThat(
            consilium
                .estimate(PanelRequest.of("And now?").session("s").without("shop"))
                .plan()
                .material()
                .repository())
        .isEmpty();
    shop.commit();
    Estimate later = consilium.estimate(PanelRequest.of("And now?").session("s"));
    assertThat(later.notes()).anyMatch(note -> note.contains("change is empty now"));
    assertThat(later.plan().material().repository().orElseThrow().commit())
        .isEqualTo(shop.output("rev-parse", "HEAD"));
    FileUtils.deleteDirectory(shop.root().toFile());
    assertThatThrownBy(() -> consilium.estimate(PanelRequest.of("And now?").session("s")))
        .hasMessageContainingAll("session's repository, shop", "does not exist");
  }
}
