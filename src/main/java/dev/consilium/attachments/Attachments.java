package dev.consilium.attachments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.consilium.guard.Guard;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.support.InputException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads files and folders into the store, and shows what is there. Reading can take seconds. */
public final class Attachments {
  public static final int MOST_FILES = 200;
  public static final int MOST_BYTES = 50 << 20;

  /** The name of what comes from standard input. */
  public static final String PIPED = "stdin";

  private static final int NAMES_SHOWN = 12;

  /** A large image takes much of the heap while it is read. */
  private static final Object ONE_FILE_AT_A_TIME = new Object();

  private final Guard guard;
  private final Blobs blobs;
  private final Map<String, Integer> lineCounts = new ConcurrentHashMap<>();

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
    // As they were typed, since the name of a link on the way can mark credentials.
    paths.stream()
        .filter(Files::isRegularFile)
        .forEach(
            file -> requireSendable("" + file.getFileName(), file.toAbsolutePath().normalize()));
    List<Path> distinct = paths.stream().map(Attachments::located).distinct().toList();
    List<Path> places = distinct.stream().map(Attachments::followed).distinct().toList();
    List<String> notes = new ArrayList<>();
    List<String> folders = new ArrayList<>();
    Map<Path, String> names = new LinkedHashMap<>();
    for (Path path : distinct) {
      Path place = followed(path);
      if (Files.isDirectory(path)) {
        gather(path, place, name(place, places), names, notes);
        // A session may hold files under the link's own path.
        Stream.of(place, path).distinct().map(Attachments::source).forEach(folders::add);
      } else {
        add(names, path, name(path, places));
      }
    }
    FileIntake intake = new FileIntake(blobs, guard, notes::add);
    List<Attachment> read = new ArrayList<>();
    names.forEach(
        (file, name) -> {
          progress.accept(name);
          try {
            synchronized (ONE_FILE_AT_A_TIME) {
              read.add(intake.read(name, file, password).as(name, source(file)));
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
          name(places.getFirst(), places)
              + " holds nothing that can be attached. "
              + String.join(" ", notes));
    }
    return new Intake(Names.apart(read), notes, folders);
  }

  /** Reads content that has no file, such as a pipe's. Only its masked form is stored. */
  public Intake read(String name, byte[] content, String password) {
    List<String> notes = new ArrayList<>();
    synchronized (ONE_FILE_AT_A_TIME) {
      Attachment read =
          new FileIntake(blobs, guard, notes::add).read(Names.safe(name), content, password);
      return new Intake(List.of(read.as(read.name(), read.hashes().collect(joining()))), notes);
    }
  }

  /** Refuses a path, a pipe or a redirection that leads to a credential file. */
  public void requireSendable(String name, Path stream) {
    try {
      if (guard.isCredentialFile(stream)) {
        throw TextIntake.credential(name);
      }
    } catch (IOException _) {
      // An anonymous pipe leads to no file.
    }
  }

  /** One path for a file, through whichever links its folder was reached. */
  private static Path located(Path path) {
    Path absolute = path.toAbsolutePath().normalize();
    Path folder = absolute.getParent();
    try {
      return folder == null ? absolute : folder.toRealPath().resolve(absolute.getFileName());
    } catch (IOException _) {
      // Reading it will say what is wrong.
      return absolute;
    }
  }

  /** A link to a folder is that folder. */
  private static Path followed(Path path) {
    try {
      return Files.isDirectory(path) ? path.toRealPath() : path;
    } catch (IOException _) {
      // Reading it will say what is wrong.
      return path;
    }
  }

  private static String source(Path path) {
    return path.toString().replace(File.separatorChar, '/');
  }

  /** As much of the end of the path as tells it from the others, so that a note is clear. */
  private static String name(Path path, List<Path> all) {
    for (int start = path.getNameCount() - 1; start > 0; start--) {
      Path end = path.subpath(start, path.getNameCount());
      if (all.stream().filter(other -> other.endsWith(end)).count() == 1) {
        return source(end);
      }
    }
    return Objects.toString(path.getFileName(), "root");
  }

  private static void add(Map<Path, String> names, Path file, String name) {
    names.putIfAbsent(file, Names.safe(name));
    if (names.size() > MOST_FILES) {
      throw new InputException(
          "That is more than "
              + MOST_FILES
              + " files, by "
              + name
              + ": attach a smaller folder, name the files, or give the folder as a repository.");
    }
  }

  /** It walks {@code folder} and not the {@code real} one: a link's name can mark credentials. */
  private void gather(
      Path folder, Path real, String name, Map<Path, String> names, List<String> notes) {
    Map<String, List<String>> skipped = new TreeMap<>();
    Function<Path, String> inside = path -> source(folder.relativize(path));
    BiConsumer<String, Path> skip =
        (reason, path) ->
            skipped.computeIfAbsent(reason, _ -> new ArrayList<>()).add(inside.apply(path));
    try {
      guard.walk(
          folder,
          file ->
              reasonToSkip(file, inside.apply(file))
                  .ifPresentOrElse(
                      reason -> skip.accept(reason, file),
                      () ->
                          add(
                              names,
                              real.resolve(folder.relativize(file)),
                              name + "/" + inside.apply(file))),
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

  private Optional<String> reasonToSkip(Path file, String path) {
    try {
      if (guard.isCredentialFile(file)) {
        return Optional.of("credentials");
      }
      if (Files.size(file) == 0) {
        return Optional.of("empty");
      }
      try (InputStream in = Files.newInputStream(file)) {
        Optional<Bulk> bulk = Bulk.of(path, new String(in.readNBytes(Bulk.SNIFFED), UTF_8));
        return bulk.isPresent()
            ? bulk.map(Bulk::label)
            : Optional.of(FileIntake.format(file)).filter(FileFormat.UNREAD::contains);
      }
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

  /** A text file's lines, as they are numbered for models, citations and readers. */
  public List<String> lines(Attachment text) {
    return pages(text).getFirst().lines().toList();
  }

  /** Earlier versions stored a text without counting its lines. */
  private Attachment counted(Attachment attachment) {
    if (attachment.kind() != Attachment.Kind.TEXT
        || attachment.lines() > 0
        || !isStored(attachment)) {
      return attachment;
    }
    return attachment.withLines(
        lineCounts.computeIfAbsent(attachment.text(), _ -> lines(attachment).size()));
  }

  /** A PNG or JPEG of an image, or of a PDF's page, numbered from 1. */
  public byte[] picture(Attachment attachment, int page, int longestSide) {
    return attachment.kind() == Attachment.Kind.PDF
        ? PdfPainter.draw(blobs.file(attachment.pdf()), List.of(page), longestSide)
            .getFirst()
            .bytes()
        : blobs.bytes(attachment.pictures().get(page - 1).hash());
  }

  /** Where {@code quotation} stands, if it starts on that page of a PDF. */
  public List<Highlight> highlights(Attachment attachment, int page, String quotation) {
    return attachment.kind() == Attachment.Kind.PDF && !quotation.isEmpty()
        ? PdfQuotation.find(blobs.file(attachment.pdf()), page, quotation)
        : List.of();
  }

  public boolean isStored(Attachment attachment) {
    return attachment.hashes().allMatch(hash -> Files.exists(blobs.file(hash)));
  }

  /** How {@code attachments} would go to one model that has {@code room} tokens for them. */
  public Packing pack(List<Attachment> attachments, ModelRef model, ModelTraits traits, int room) {
    return new Packing(
        attachments.stream().map(this::counted).toList(), model, traits, room, this, blobs);
  }
}
