package dev.consilium.planning;

import dev.consilium.attachments.Excerpt;
import dev.consilium.guard.Guard;
import dev.consilium.repository.Brief;
import dev.consilium.repository.Change;
import dev.consilium.repository.Codebase;
import dev.consilium.repository.NoChangeException;
import dev.consilium.repository.Repositories;
import dev.consilium.sessions.Origin;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.Strings;

/**
 * Decides which repository and change a turn has: those of its request, or else the session's, as
 * they are now.
 */
record SessionRepository(
    Repositories repositories, PanelOrder order, Optional<Codebase> earlier, List<String> notes) {
  Optional<Repositories.Surveyed> survey(String question, int room) {
    RepositoryOrder asked = order.repository();
    Optional<Codebase> kept = kept();
    if (asked.folder() == null && asked.range() == null) {
      return kept.flatMap(codebase -> again(codebase, question, room));
    }
    Optional<Path> named =
        Optional.ofNullable(asked.folder())
            .or(
                () ->
                    kept.filter(codebase -> codebase.reach() != Codebase.Reach.CHANGE)
                        .map(codebase -> Path.of(codebase.source())));
    if (named.isEmpty()) {
      notes.add(
          "Only the change is read. Give the repository too, so that the panel can check the code that it affects.");
    }
    return Optional.of(
        survey(
            new Brief(
                named.orElse(Path.of("")).toAbsolutePath(),
                asked.range(),
                named.isEmpty(),
                question,
                room)));
  }

  private Optional<Codebase> kept() {
    // Only the client's roots at the time of a call say what it may have read.
    return earlier.filter(
        codebase -> order.origin() != Origin.MCP && !order.without().contains(codebase.name()));
  }

  /** A change that has been committed or merged since the last turn is no longer one. */
  private Optional<Repositories.Surveyed> again(Codebase codebase, String question, int room) {
    Path folder = Path.of(codebase.source());
    boolean onlyChange = codebase.reach() == Codebase.Reach.CHANGE;
    try {
      return Optional.of(
          survey(
              new Brief(
                  folder,
                  codebase.change() == null ? null : codebase.change().range(),
                  onlyChange,
                  question,
                  room)));
    } catch (NoChangeException _) {
      notes.add("The session's change is empty now, so it is no longer sent.");
      return onlyChange
          ? Optional.empty()
          : Optional.of(survey(new Brief(folder, null, false, question, room)));
    } catch (InputException e) {
      throw new InputException(
          "The session's repository, "
              + codebase.name()
              + ", cannot be used as before, so give it again or leave it out. "
              + e.getMessage(),
          e);
    }
  }

  private Repositories.Surveyed survey(Brief brief) {
    Repositories.Surveyed surveyed =
        order.repository().surveys().computeIfAbsent(brief, repositories::survey);
    Change change = surveyed.codebase().change();
    if (change != null && !change.withheld().isEmpty()) {
      notes.add(
          "The panel is told that these changed, but not how: "
              + Words.excerpt(String.join(", ", change.withheld()), 400)
              + ".");
    }
    surveyed.codebase().shared().stream()
        .filter(excerpt -> excerpt.lines().stream().anyMatch(line -> line.contains(Settings.MASK)))
        .map(excerpt -> Guard.notice(Strings.CS.removeEnd(excerpt.file(), Excerpt.BEFORE)))
        .distinct()
        .limit(5)
        .forEach(notes::add);
    return surveyed;
  }
}
