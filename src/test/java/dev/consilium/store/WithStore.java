package dev.consilium.store;

import dev.consilium.settings.Home;
import dev.consilium.testing.WithProvider;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;

/** A test that handles the store's files. */
abstract class WithStore extends WithProvider {
  Path database() {
    return home.resolve("sessions/consilium.mv.db");
  }

  /** The daily ones, oldest first. */
  List<Path> backups() {
    return FileUtils.listFiles(home.resolve("sessions/backups").toFile(), null, false).stream()
        .map(File::toPath)
        .filter(file -> file.toString().matches(".*-\\d\\d\\.mv\\.db"))
        .sorted()
        .toList();
  }

  void compact() {
    try (Database database = new Database(new Home(home))) {
      var _ = database.withCopies(scratch -> new Compaction(database, scratch).run()).orElseThrow();
    }
  }

  /** Copies the store of a released format into the home. */
  void unpack(String fixture) throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(Path.of("src/test/resources/dev/consilium/store", fixture))) {
      PathUtils.copyDirectory(zip.getPath("/"), home);
    }
  }

  /** Hides damage as a failing disk does, which leaves a large file's time, and so its seal. */
  void reseal() {
    DatabaseFile file = new DatabaseFile(database());
    Seal.set(file, Seal.of(file).orElseThrow().census());
  }

  void addFourEarlierDays() throws IOException {
    Path today = backups().getLast();
    for (int day = 1; day <= 4; day++) {
      Files.copy(today, today.resolveSibling("consilium-2020-01-0" + day + ".mv.db"));
    }
  }

  /** Holds a consultation in {@code session}, and returns its id. */
  String turn(String session, String problem, String answer) {
    provider.forgetRules();
    provider.on("synthesis", _ -> answer);
    return command("-p", problem, "-e", "essentials", "--memory-session", session, "--json")
        .json()
        .path("id")
        .asText();
  }

  String export(String id) {
    return command("export", id, "--format", "json").out();
  }
}
