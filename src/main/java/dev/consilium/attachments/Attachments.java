package dev.consilium.attachments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.consilium.guard.Guard;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.support.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.FilenameUtils;

/** Reads files and folders into the store, and shows what is there. Reading can take seconds. */
public final class Attachments {
  public static final int MOST_FILES = 200;
  static final int MOST_BYTES = 50 << 20;
  private static final int NAMES_SHOWN = 12;

  /** A large image takes much of the heap while it is read. */
  private static final Object ONE_FILE_AT_A_TIME = new Object();

  private final Guard guard;
  private final Blobs blobs;

  public Attachments(Guard guard, Blobs blobs) {
    this.guard = guard;
    this.blobs = blobs;
  }

  public Intake read(Path... paths) {
    return read(List.of(paths), "", _ -> {});
  }

  /**
   * Reads named files, any fault in which is an error, and folders, from which what cannot be used
   * is left out with a note.
   *
   * @param password for a PDF that needs one
   * @param progress hears each file's name before it is read
   */
  public Intake read(List<Path> paths, String password, Consumer<String> progress) {
    List<Path> distinct =
        paths.stream().map(path -> path.toAbsolutePath().normalize()).distinct().toList();
    List<String> notes = new ArrayList<>();
    Map<Path, String> names = new LinkedHashMap<>();
    for (Path path : distinct) {
      if (Files.isDirectory(path)) {
        gather(path, name(path, distinct), names, notes);
      } else {
        add(names, path, name(path, distinct));
      }
    }
    FileIntake intake = new FileIntake(blobs, guard, notes::add);
    List<Attachment> read = new ArrayList<>();
    names.forEach(
        (file, name) -> {
          progress.accept(name);
          try {
            synchronized (ONE_FILE_AT_A_TIME) {
              read.add(intake.read(name, file, password));
            }
          } catch (InputException e) {
            if (distinct.contains(file)) {
              throw e;
            }
            notes.add("Left out: " + e.getMessage());
          }
        });
    if (read.isEmpty() && !distinct.isEmpty()) {
      throw new InputException(
          name(distinct.getFirst(), distinct)
              + " holds nothing that can be attached. "
              + String.join(" ", notes));
    }
    return new Intake(read, notes);
  }

  /** As much of the end of the path as tells it from the others. */
  private static String name(Path path, List<Path> all) {
    for (int start = path.getNameCount() - 1; start > 0; start--) {
      Path end = path.subpath(start, path.getNameCount());
      if (all.stream().filter(other -> other.endsWith(end)).count() == 1) {
        return FilenameUtils.separatorsToUnix(end.toString());
      }
    }
    return FilenameUtils.separatorsToUnix(path.toString()).replaceFirst("^/", "");
  }

  private static void add(Map<Path, String> names, Path file, String name) {
    names.putIfAbsent(file, name.replaceAll("[\\p{Cntrl}\"<>]", "_"));
    if (names.size() > MOST_FILES) {
      throw new InputException(
          "That is more than "
              + MOST_FILES
              + " files, by "
              + name
              + ": attach a smaller folder, or name the files.");
    }
  }

  private void gather(Path folder, String name, Map<Path, String> names, List<String> notes) {
    Map<String, List<String>> skipped = new TreeMap<>();
    Function<Path, String> inside =
        path -> FilenameUtils.separatorsToUnix(folder.relativize(path).toString());
    BiConsumer<String, Path> skip =
        (reason, path) ->
            skipped.computeIfAbsent(reason, _ -> new ArrayList<>()).add(inside.apply(path));
    try {
      guard.walk(
          folder,
          file ->
              reasonToSkip(file)
                  .ifPresentOrElse(
                      reason -> skip.accept(reason, file),
                      () -> add(names, file, name + "/" + inside.apply(file))),
          skip);
    } catch (IOException e) {
      throw new InputException(name + " could not be read (" + e.getMessage() + ").", e);
    }
    skipped.forEach(
        (reason, files) ->
            notes.add(
                "Left out of %s, as %s: %s%s."
                    .formatted(
                        name,
                        reason,
                        files.stream().limit(NAMES_SHOWN).collect(joining(", ")),
                        files.size() > NAMES_SHOWN
                            ? " and " + (files.size() - NAMES_SHOWN) + " more"
                            : "")));
  }

  private Optional<String> reasonToSkip(Path file) {
    try {
      if (guard.isCredentialFile(file)) {
        return Optional.of("credentials");
      }
      return Files.size(file) == 0
          ? Optional.of("empty")
          : Optional.of(FileIntake.format(file)).filter("binary"::equals);
    } catch (IOException _) {
      return Optional.of("links or unreadable");
    }
  }

  /** The text of each page; one page for a text file, none for an image. */
  public List<String> pages(Attachment attachment) {
    if (attachment.kind() == Attachment.Kind.IMAGE) {
      return List.of();
    }
    String text = new String(blobs.bytes(attachment.text()), UTF_8);
    return attachment.kind() == Attachment.Kind.PDF ? List.of(text.split("\f", -1)) : List.of(text);
  }

  /** A PNG or JPEG of an image, or of a PDF's page, numbered from 1. */
  public byte[] picture(Attachment attachment, int page, int longestSide) {
    return attachment.kind() == Attachment.Kind.PDF
        ? PdfIntake.draw(blobs.file(attachment.pdf()), List.of(page), longestSide)
            .getFirst()
            .bytes()
        : blobs.bytes(attachment.pictures().get(page - 1).hash());
  }

  public boolean isStored(Attachment attachment) {
    return attachment.hashes().allMatch(hash -> Files.exists(blobs.file(hash)));
  }

  /** How {@code attachments} would go to one model that has {@code room} tokens for them. */
  public Packing pack(List<Attachment> attachments, ModelRef model, ModelTraits traits, int room) {
    return new Packing(attachments, model, traits, room, this, blobs);
  }
}
