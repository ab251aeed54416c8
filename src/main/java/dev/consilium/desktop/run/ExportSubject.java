package dev.consilium.desktop.run;

import dev.consilium.Decisions;
import dev.consilium.repository.Codebase;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.Entry;
import dev.consilium.support.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What is being exported.
 *
 * @param deciding the run that a brief or a record is of; empty if the session has no answer
 * @param records the folder in which that run's repository keeps its decision records
 */
record ExportSubject(Entry entry, String deciding, Optional<Path> records) {
  /** Never on the UI thread. */
  static ExportSubject read(Entry entry, Decisions decisions) {
    boolean decides =
        entry.gist().isAnswered() && (!entry.gist().aside() || entry.gist().disposition().isSet());
    try {
      Decision decision = decisions.get(decides ? entry.id() : entry.session());
      return new ExportSubject(
          entry,
          decision.entry().id(),
          decisions
              .repository(decision)
              .flatMap(Codebase::recordFolder)
              .filter(Files::isDirectory));
    } catch (InputException _) {
      // A room, or a run with no answer, still has a report.
      return new ExportSubject(entry, "", Optional.empty());
    }
  }
}
