package dev.consilium.store;

import dev.consilium.settings.Home;
import dev.consilium.testing.WithProvider;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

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

  static void compact(Path home) {
    try (Database database = new Database(new Home(home))) {
      var _ = database.withCopies(scratch -> new Compaction(database, scratch).run()).orElseThrow();
    }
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
