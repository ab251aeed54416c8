package dev.consilium.desktop.run;

import dev.consilium.Decisions;
import dev.consilium.Runs;
import dev.consilium.repository.Codebase;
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
  static ExportSubject read(Entry entry, Runs runs, Decisions decisions) {
    boolean decides = entry.gist().isAnswered() && !entry.gist().aside();
    try {
      String run = decisions.get(decides ? entry.id() : entry.session()).entry().id();
      return new ExportSubject(
          entry,
          run,
          runs.find(run)
              .flatMap(state -> state.spec().material().repository())
              .flatMap(Codebase::recordFolder)
              .filter(Files::isDirectory));
    } catch (InputException _) {
      // A room, or a run with no answer, still has a report.
      return new ExportSubject(entry, "", Optional.empty());
    }
  }
}
