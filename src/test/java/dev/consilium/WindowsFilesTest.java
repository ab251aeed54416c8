package dev.consilium;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.consilium.guard.Guard;
import dev.consilium.settings.Home;
import dev.consilium.settings.Settings;
import dev.consilium.support.FileLocks;
import dev.consilium.support.InputException;
import dev.consilium.support.Lease;
import dev.consilium.support.SafeFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Drive letters, backslashes, forbidden characters, folded case and no permissions. The simulation
 * has none of Windows' rules for open files, its device names or its junctions.
 */
class WindowsFilesTest {
  @AutoClose private final FileSystem windows = Jimfs.newFileSystem(Configuration.windows());
  private final Path shop = windows.getPath("C:\\Users\\A user\\Shop");
  private Guard guard;

  @BeforeEach
  void open(@TempDir Path home) throws IOException {
    guard = new Guard(Settings.load(Map.of("CONSULT_HOME", home.toString())));
    Files.createDirectories(shop);
  }

  private Path write(String name, String text) throws IOException {
    SafeFiles.write(shop.resolve(name), text.getBytes(UTF_8));
    return shop.resolve(name);
  }

  @Test
  void filesAreReplacedWholeWhateverTheirCase() throws IOException {
    Path file = write("docs/Plan.md", "one");
    write("DOCS/plan.md", "two");
    assertThat(Files.readString(file)).isEqualTo("two");

    SafeFiles.replace(file, "three".getBytes(UTF_8));
    assertThat(Files.readString(file)).isEqualTo("three");
    assertThat(SafeFiles.createFresh(file.getParent(), "PLAN", "md")).hasFileName("PLAN-2.md");
    assertThat(file.getParent()).isDirectoryNotContaining("glob:**.tmp");
  }

  @Test
  void aRefusedRenameIsTriedAgain() throws Exception {
    Path draft = write("draft", "new");
    Path obstacle = write("target/held", "");
    FutureTask<Path> renaming =
        new FutureTask<>(() -> SafeFiles.rename(draft, obstacle.getParent()));
    Thread renamer = Thread.ofPlatform().start(renaming);
    await().until(() -> renamer.getState() == Thread.State.TIMED_WAITING);
    Files.delete(obstacle);

    assertThat(Files.readString(renaming.get())).isEqualTo("new");
  }

  @Test
  void anyTitleMakesAName() throws IOException {
    assertThat(SafeFiles.createFresh(shop, SafeFiles.slug("C:\\ or <D:>? \"a|b\"*. "), "md"))
        .hasFileName("c-or-d-a-b.md");
  }

  @Test
  void aHomeNeedsNoPermissionsAndHoldsLocksAndLeases() throws IOException {
    Path folder = new Home(shop.resolve(".consult")).folder("sessions/holds");
    try (Closeable _ = FileLocks.acquire(folder.resolve("turn.lock"));
        Lease _ = Lease.in(folder)) {
      assertThat(Lease.ended(folder)).isEmpty();
    }
    assertThat(Lease.ended(folder)).hasSize(1);
  }

  @Test
  void aWalkKeepsBackIgnoredFilesAndCredentials() throws IOException {
    write(".gitignore", "/app/build/\r\n*.log\r\n");
    for (String name : List.of("pay.py", "pay.log", "build/out.py", ".ENV", ".aws/credentials")) {
      write("app/" + name, "text");
    }
    List<Path> found = new ArrayList<>();
    guard.walk(shop, found::add, (_, _) -> {});

    assertThat(found)
        .map(file -> shop.relativize(file).toString())
        .containsExactly(".gitignore", "app\\pay.py");
  }

  @Test
  void aNameThatWindowsForbidsIsRefusedInPlainWords() {
    assertThatThrownBy(() -> guard.permitted("db/*.sql", List.of(shop)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("db/*.sql does not exist");
  }
}
