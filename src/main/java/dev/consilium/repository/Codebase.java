package dev.consilium.repository;

import dev.consilium.attachments.Excerpt;
import dev.consilium.support.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A repository as every seat is first given it, fixed when a run starts.
 *
 * @param source its absolute path, which is never sent or reported
 * @param commit the one that was read, or else that was checked out; empty without Git
 * @param records its decision records, a line for each
 * @param excerpts every file if it is sent whole, and otherwise the best matches
 * @param turns how often an expert may look further
 * @param tokensPerTurn the most that one look brings back
 */
public record Codebase(
    String name,
    String source,
    String commit,
    Reach reach,
    int files,
    String map,
    List<String> records,
    List<Excerpt> excerpts,
    @Nullable Change change,
    int turns,
    int tokensPerTurn) {
  /** How much of it the panel gets. */
  public enum Reach {
    /** Only the change, since the user named no folder. */
    CHANGE,
    WHOLE,
    /** A map and the best matches, and whatever a seat asks for. */
    MAP
  }

  /** Whether its files come from {@link #commit}, and not from the disk. */
  public boolean isCommitted() {
    return change != null && !change.endsOnDisk();
  }

  public String shortCommit() {
    return StringUtils.left(commit, 10);
  }

  /** Such as "shop at 3f2a9c81d0" or "shop, as on disk at 3f2a9c81d0". */
  public String title() {
    return name
        + (commit.isEmpty()
            ? ""
            : (isCommitted() ? " at commit " : ", as on disk over commit ") + shortCommit());
  }

  /** Such as "1,200 files; a map and the best matches, and the panel may look further". */
  public String summary() {
    String given =
        switch (reach) {
          case CHANGE -> "only the change is read";
          case WHOLE -> Words.count(files, "file") + ", sent whole";
          case MAP ->
              Words.count(files, "file")
                  + "; the panel gets a map and the best matches, and may look further";
        };
    return given
        + (change == null
            ? ""
            : "; " + change.title() + " changes " + Words.count(change.files().size(), "file"));
  }

  /** All the lines that every seat is given. */
  public List<Excerpt> shared() {
    return Stream.concat(
            change == null ? Stream.empty() : change.excerpts().stream(), excerpts.stream())
        .toList();
  }

  /** The folder that holds the most of its decision records. It may since have gone. */
  public Optional<Path> recordFolder() {
    return DecisionRecords.folderOf(records).map(Path.of(source)::resolve);
  }

  /** The file names of the records that the panel was told of in that folder, the latest first. */
  public List<String> recordNames() {
    String folder = DecisionRecords.folderOf(records).orElse("");
    return DecisionRecords.pathsOf(records)
        .filter(path -> FilenameUtils.getPathNoEndSeparator(path).equals(folder))
        .map(FilenameUtils::getName)
        .toList()
        .reversed();
  }
}
