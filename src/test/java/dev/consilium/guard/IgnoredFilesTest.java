package dev.consilium.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Repositories are laid out as Git lays them out, so that the tests need no Git. */
class IgnoredFilesTest {
  private final Map<String, String> environment = new HashMap<>();
  @TempDir Path home;

  @BeforeEach
  void makeARepository() throws IOException {
    environment.putAll(
        Map.of("HOME", "" + home, "CONSULT_HOME", home + "/.consult", "GIT_CONFIG_NOSYSTEM", "1"));
    write("shop/.git/HEAD", "ref: refs/heads/topic/one\n");
    write("shop/.git/config", "[remote \"origin\"]\n url = https://example.org/team/shop.git\n");
    write("shop/main.c", "code");
    write("shop/diary.md", "private");
    write("rules", "diary.md\n");
  }

  private Path write(String name, String text) throws IOException {
    return Samples.text(home.resolve(name), text);
  }

  private Guard guard() {
    return new Guard(Settings.load(environment));
  }

  private List<String> found(String name) throws IOException {
    Path folder = home.resolve(name);
    List<String> found = new ArrayList<>();
    guard()
        .walk(
            folder,
            file -> found.add(FilenameUtils.separatorsToUnix("" + folder.relativize(file))),
            (_, _) -> {});
    return found;
  }

  @Test
  void aWorktreeObeysTheExcludesOfItsRepository() throws IOException {
    write("shop/.git/info/exclude", "plan.md\n");
    write("shop/.git/worktrees/side/commondir", "../..\n");
    write("side/.git", "gitdir: " + home.resolve("shop/.git/worktrees/side") + "\n");
    write("side/plan.md", "private");
    write("side/main.c", "code");
    assertThat(found("side")).containsExactly("main.c");
  }

  @Test
  void aSubmoduleAndANestedRepositoryHaveRulesOfTheirOwn() throws IOException {
    write("shop/.git/info/exclude", "*.md\n");
    write("shop/.git/modules/lib/info/exclude", "/local.c\n");
    write("shop/.git/modules/lib/HEAD", "ref: refs/heads/main\n");
    write("shop/lib/.git", "gitdir: ../.git/modules/lib\n");
    write("shop/lib/local.c", "private");
    write("shop/lib/read.md", "public");
    write("shop/nested/.git/info/exclude", "scratch.c\n");
    write("shop/nested/.git/HEAD", "ref: refs/heads/main\n");
    write("shop/nested/scratch.c", "private");
    assertThat(found("shop")).containsExactly("lib/read.md", "main.c");
  }

  @ParameterizedTest
  @ValueSource(strings = {".gitconfig", ".config/git/config", "shop/.git/config"})
  void theExcludesFileIsReadFromEveryConfiguration(String config) throws IOException {
    write(
        config, "[alias]\n x = \"!f() { \\\n [ -n a ]; }; f\"\n[Core]\n excludesfile = ~/rules\n");
    assertThat(found("shop")).containsExactly("main.c");
  }

  @Test
  void theEnvironmentSaysWhereTheDefaultExcludesAre() throws IOException {
    write(".config/git/ignore", "main.c\n");
    assertThat(found("shop")).containsExactly("diary.md");
    write("elsewhere/git/ignore", "diary.md\n");
    environment.put("XDG_CONFIG_HOME", home + "/elsewhere");
    assertThat(found("shop")).containsExactly("main.c");
  }

  @ParameterizedTest
  @CsvSource({
    "include, true",
    "includeIf \"gitdir:~/shop/\", true",
    "includeIf \"gitdir:shop/.git\", true",
    "includeIf \"gitdir/i:./SHOP/\", true",
    "includeIf \"gitdir:~/other/\", false",
    "includeIf \"onbranch:topic/\", true",
    "includeIf \"onbranch:main\", false",
    "includeIf \"hasconfig:remote.*.url:https://example.org/**\", true",
    "includeIf \"hasconfig:remote.*.url:https://example.com/**\", false"
  })
  void includesAreFollowedWhereTheyApply(String section, boolean applies) throws IOException {
    write(".gitconfig", "[core]\n excludesFile = ~/none\n[" + section + "]\n path = more/first\n");
    write("more/first", "[include]\n path = second\n");
    write("more/second", "[core]\n excludesFile = ~/rules\n");
    assertThat(found("shop").contains("diary.md")).isNotEqualTo(applies);
  }

  @Test
  void aConfigurationThatCannotBeReadIsAnErrorThatNamesIt() throws IOException {
    write(".gitconfig", "[include]\n path = .gitconfig\n");
    assertThatThrownBy(() -> found("shop")).hasMessageContaining(".gitconfig");
  }

  @Test
  void caseIsIgnoredWhereGitIgnoresIt() throws IOException {
    write("shop/.git/config", "[core]\n ignorecase = true\n");
    write("shop/.git/info/exclude", "DIARY.*\n");
    assertThat(found("shop")).containsExactly("main.c");
  }

  @Test
  void aFolderNamedThroughALinkKeepsTheRulesAboveIt() throws IOException {
    write("shop/.gitignore", "*.log\n");
    write("shop/src/run.log", "private");
    write("shop/src/a.c", "code");
    Files.createSymbolicLink(home.resolve("link"), home.resolve("shop/src"));
    assertThat(found("link")).containsExactly("a.c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "diary.md",
        "out",
        "out/deep/a.txt",
        "link.md",
        ".git",
        ".git/config",
        "bare/config",
        ".env"
      })
  void anMcpClientCannotNameWhatAFolderWouldLeaveOut(String name) throws IOException {
    write("shop/.gitignore", "diary.md\nout/\n");
    write("shop/out/deep/.git/HEAD", "");
    write("shop/out/deep/a.txt", "built");
    for (String part : List.of("HEAD", "config", "objects/a", "refs/a")) {
      write("shop/bare/" + part, "");
    }
    Files.createSymbolicLink(home.resolve("shop/link.md"), home.resolve("shop/diary.md"));
    Files.createSymbolicLink(home.resolve("shop/.env"), write("shop/production", "A=1"));
    List<Path> roots = List.of(home.resolve("shop"));

    assertThat(guard().permitted("main.c", roots)).hasFileName("main.c");
    assertThatThrownBy(() -> guard().permitted(name, roots))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(name);
  }

  @Test
  void aUserMayNameAnIgnoredFolder() throws IOException {
    write("shop/.gitignore", "out/\n");
    write("shop/out/a.txt", "built");
    assertThat(found("shop/out")).containsExactly("a.txt");
  }
}
