package dev.consilium.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Gists;
import dev.consilium.room.ExchangeResult;
import dev.consilium.room.RoomState;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.Entry;
import dev.consilium.support.Controls;
import dev.consilium.support.InputException;
import dev.consilium.support.Markdown;
import dev.consilium.support.SafeFiles;
import dev.consilium.support.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A run, a room or a whole session, ready to be written in any format with no model call. */
public final class Report {
  private final String title;
  private final List<PanelState> runs;
  private final boolean isSession;
  private final Attachments attachments;
  private final Surroundings surroundings;
  private @Nullable RoomState room;
  private List<Entry> backlinks = List.of();
  private boolean full;
  private boolean images;

  public Report(
      String title,
      List<PanelState> runs,
      boolean isSession,
      Attachments attachments,
      Surroundings surroundings) {
    this.surroundings = surroundings;
    this.title = title;
    this.runs = runs;
    this.isSession = isSession;
    this.attachments = attachments;
  }

  public Report(
      RoomState room, List<Entry> backlinks, Attachments attachments, Surroundings surroundings) {
    this(Words.excerpt(room.question(), 90), List.of(), false, attachments, surroundings);
    this.room = room;
    this.backlinks = backlinks;
  }

  /** Adds the words of every change and finding, and every analysis, review, amendment and vote. */
  public Report full(boolean wanted) {
    full = wanted;
    return this;
  }

  /** Copies attached images into a folder beside a Markdown file, and shows them in it. */
  public Report images(boolean wanted) {
    images = wanted;
    return this;
  }

  /** Empty for a room. */
  public List<PanelState> runs() {
    return runs;
  }

  public Optional<RoomState> room() {
    return Optional.ofNullable(room);
  }

  /** A file name, without its extension. */
  public String stem() {
    return LocalDate.ofInstant(
            room == null ? runs.getLast().startedAt() : room.events().getLast().at(),
            ZoneId.systemDefault())
        + "-"
        + SafeFiles.slug(title);
  }

  public String text(Format format) {
    return switch (format) {
      case MARKDOWN -> markdown(_ -> Optional.empty());
      case HTML ->
          Controls.removed(
              room == null
                  ? HtmlReport.of(title, runs, full, attachments)
                  : HtmlReport.ofMarkdown(title, text(Format.MARKDOWN)));
      case JSON -> Controls.escaped(json().toPrettyString());
      case ADR -> record(_ -> Optional.empty());
      case BRIEF -> new DecisionBrief(facts()).write();
    };
  }

  /**
   * A Markdown format as a piece of HTML with its styles inline, which mail and chat keep when it
   * is pasted.
   */
  public String html(Format format) {
    return Controls.removed(
        RichText.of(
            format == Format.ADR
                ? text(format).replaceFirst("(?s)^---\\n.*?\\n---\\n", "")
                : text(format)));
  }

  private String record(Function<String, Optional<String>> records) {
    return new DecisionRecord(facts(), decided()).write(recordTitle(), records);
  }

  /**
   * A decision record that has not been saved yet.
   *
   * @param earlier the file in the same folder that records this run already
   */
  public record NextRecord(String name, String text, Optional<String> earlier) {}

  /** The record that {@link #saveIn} would add to {@code folder} now. */
  public NextRecord nextRecord(Path folder) {
    try {
      return new NextRecord(
          RecordFolder.nextName(folder, SafeFiles.slug(recordTitle())),
          recordIn(folder),
          RecordFolder.saying(folder, DecisionRecord.source(decided().spec().id())));
    } catch (IOException e) {
      throw unwritable(folder, e);
    }
  }

  private String recordIn(Path folder) {
    return record(id -> RecordFolder.saying(folder, DecisionRecord.source(id)));
  }

  private String recordTitle() {
    return surroundings.titleOf(decided().spec().id()).orElse(title);
  }

  private DecisionFacts facts() {
    PanelState run = decided();
    return new DecisionFacts(
        run.lastAnswered()
            .orElseThrow(
                () ->
                    new InputException(
                        run.spec().id()
                            + " has no answer, so there is no decision to record: resume it first.")),
        surroundings);
  }

  /** Of a session, the last run that decided anything. */
  private PanelState decided() {
    if (runs.isEmpty()) {
      throw new InputException(
          "A room reaches no decision to record: take it to the full panel first.");
    }
    return Decision.deciding(runs, Gists::of).orElse(runs.getLast());
  }

  public JsonNode json() {
    if (room != null) {
      return RoomText.json(new ExchangeResult(room, Optional.empty()), room);
    }
    return isSession ? JsonReport.ofSession(title, runs) : JsonReport.of(runs.getFirst());
  }

  private String markdown(Function<Attachment, Optional<String>> imagePath) {
    if (room != null) {
      return RoomText.transcript(room, backlinks);
    }
    return runs.stream()
        .map(
            run ->
                Markdown.join(
                    new RunReport(run, new MarkdownFigures(imagePath)).blocks(full).stream()))
        .collect(joining("\n\n---\n\n"));
  }

  /**
   * Writes a new file in {@code folder}, which is made if need be, numbering its name if that is
   * taken. A decision record takes the folder's next number.
   */
  public Path saveIn(Path folder, @Nullable String stem, Format format) {
    // Whatever makes it fail should do so before there is an empty file or folder.
    String text = format == Format.ADR ? recordIn(folder) : text(format);
    try {
      Files.createDirectories(folder);
      if (format == Format.ADR && stem == null) {
        return RecordFolder.add(folder, SafeFiles.slug(recordTitle()), bytes(text));
      }
      Path file =
          SafeFiles.createFresh(
              folder,
              stem == null
                  ? stem() + (format == Format.BRIEF ? "-brief" : "")
                  : Controls.removed(stem),
              format.extension());
      try {
        return saveAs(file, format);
      } catch (RuntimeException e) {
        Files.deleteIfExists(file);
        throw e;
      }
    } catch (IOException e) {
      throw unwritable(folder, e);
    }
  }

  /**
   * Writes {@code file} and any missing folders. It replaces an older file whole, or not at all.
   */
  public Path saveAs(Path file, Format format) {
    try {
      String text =
          switch (format) {
            case MARKDOWN -> images ? markdown(image -> copyBeside(file, image)) : text(format);
            case ADR -> recordIn(file.toAbsolutePath().resolveSibling(""));
            case BRIEF ->
                Format.ofFile(file.toString()) == Format.HTML
                    ? Controls.removed(HtmlReport.ofMarkdown(title, text(format)))
                    : text(format);
            case HTML, JSON -> text(format);
          };
      SafeFiles.write(file, bytes(text));
      return file;
    } catch (IOException e) {
      throw unwritable(file, e);
    }
  }

  private static byte[] bytes(String text) {
    return (text + "\n").getBytes(UTF_8);
  }

  private Optional<String> copyBeside(Path report, Attachment image) {
    Attachment.Picture picture = image.pictures().getFirst();
    String path =
        "%s-images/%s-%.8s.%s"
            .formatted(
                SafeFiles.slug(FilenameUtils.getBaseName(report.toString())),
                SafeFiles.slug(FilenameUtils.getBaseName(image.name())),
                picture.hash(),
                StringUtils.substringAfter(picture.type(), "/"));
    try {
      SafeFiles.write(report.resolveSibling(path), attachments.picture(image, 1, 0));
      return Optional.of(path);
    } catch (IOException e) {
      throw unwritable(report.resolveSibling(path), e);
    }
  }

  private static InputException unwritable(Path place, IOException cause) {
    return new InputException(
        "Cannot write to " + place + ": check that its folder is a folder, is yours and has room.",
        cause);
  }
}
