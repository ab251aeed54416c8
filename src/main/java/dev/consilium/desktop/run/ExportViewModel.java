package dev.consilium.desktop.run;

import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.report.Format;
import dev.consilium.report.Report;
import dev.consilium.sessions.Entry;
import dev.consilium.settings.Home;
import dev.consilium.support.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.apache.commons.lang3.StringUtils;

/**
 * What to export and where, and how it would look. For the UI thread; it reads and writes off it.
 */
final class ExportViewModel {
  private static final String USUAL_FOLDER = "outputs";

  private final Function<String, Report> reports;
  private final Home home;
  private final Map<String, String> recordFolders;
  private final Background background;
  private final ExportSubject subject;
  private final List<Format> formats;
  private final Unsaved unsavedFolder;
  private final Unsaved unsavedRecords;
  private final Latest<ExportPreview> loading = new Latest<>();

  private final ObjectProperty<Format> format;
  private final BooleanProperty wholeSession = new SimpleBooleanProperty();
  private final BooleanProperty full = new SimpleBooleanProperty();
  private final BooleanProperty images = new SimpleBooleanProperty();
  private final StringProperty folder;
  private final StringProperty records;
  private final ObjectProperty<Optional<ExportPreview>> preview =
      new SimpleObjectProperty<>(Optional.empty());
  private final StringProperty problem = new SimpleStringProperty("");

  ExportViewModel(
      Function<String, Report> reports,
      Home home,
      Map<String, String> recordFolders,
      Drafts drafts,
      Background background,
      ExportSubject subject,
      Format initial) {
    this.reports = reports;
    this.home = home;
    this.recordFolders = recordFolders;
    this.background = background;
    this.subject = subject;
    // Someone who asked for a record that cannot be written is told why, in its place.
    formats =
        Stream.of(Format.BRIEF, Format.MARKDOWN, Format.ADR, Format.HTML, Format.JSON)
            .filter(
                each ->
                    hasDecision()
                        || !isOfDecision(each)
                        || (each == Format.ADR && initial == Format.ADR))
            .toList();
    format = new SimpleObjectProperty<>(formats.contains(initial) ? initial : formats.getFirst());
    folder = new SimpleStringProperty(usualFolder().toString());
    unsavedFolder = new Unsaved(drafts, "export");
    unsavedFolder.keepLine("folder", folder);
    records = new SimpleStringProperty(recordFolders.getOrDefault(usualRecords(), usualRecords()));
    unsavedRecords = new Unsaved(drafts, Drafts.formOf(subject.entry().session(), "export"));
    unsavedRecords.keepLine("records", records);
    Stream.of(format, wholeSession, full).forEach(choice -> choice.subscribe((_, _) -> turn()));
    records.subscribe((_, _) -> load());
    load();
  }

  /** A brief and a record are of one run, and have one length. */
  static boolean isOfDecision(Format format) {
    return format == Format.BRIEF || format == Format.ADR;
  }

  List<Format> formats() {
    return formats;
  }

  ObjectProperty<Format> format() {
    return format;
  }

  BooleanProperty wholeSession() {
    return wholeSession;
  }

  BooleanProperty full() {
    return full;
  }

  BooleanProperty images() {
    return images;
  }

  /** Where the chosen format is saved. */
  StringProperty folder() {
    return format.get() == Format.ADR ? records : folder;
  }

  /** Whether the chosen format is offered the repository's own folder of records. */
  boolean goesToRepository() {
    return format.get() == Format.ADR
        && subject.records().isPresent()
        && records.get().equals(usualRecords());
  }

  /** Empty while it is being written, and if it cannot be. */
  ObservableValue<Optional<ExportPreview>> preview() {
    return preview;
  }

  /** Why there is no preview; otherwise empty. */
  ObservableValue<String> problem() {
    return problem;
  }

  /** A room is always exported whole. */
  boolean isRoom() {
    return subject.entry().isRoom();
  }

  boolean hasDecision() {
    return !subject.deciding().isEmpty();
  }

  private void turn() {
    preview.set(Optional.empty());
    problem.set("");
    load();
  }

  private void load() {
    Format chosen = format.get();
    Supplier<Report> report = report();
    String place = folder().get().strip();
    loading.fetch(
        () -> ExportPreview.of(report.get(), chosen, place),
        ready -> preview.set(Optional.of(ready)),
        problem::set);
  }

  /** As it is chosen now, to be read off the UI thread. */
  private Supplier<Report> report() {
    Entry entry = subject.entry();
    String id =
        isOfDecision(format.get())
            ? StringUtils.defaultIfEmpty(subject.deciding(), entry.id())
            : wholeSession.get() ? entry.session() : entry.id();
    boolean everything = full.get();
    boolean pictures = images.get();
    return () -> reports.apply(id).full(everything).images(pictures);
  }

  void copy() {
    preview.get().ifPresent(ExportPreview::copy);
  }

  void save(Consumer<Path> onSaved) {
    Format chosen = format.get();
    Supplier<Report> report = report();
    String place = folder().get().strip();
    Runnable used = (chosen == Format.ADR ? unsavedRecords : unsavedFolder).onceUsed();
    background.fetch(
        () -> report.get().saveIn(prepared(place), null, chosen),
        file -> {
          used.run();
          if (chosen == Format.ADR) {
            recordFolders.put(usualRecords(), place);
          }
          onSaved.accept(file);
        });
  }

  /** Each repository that keeps records has its own choice, and all other runs share one. */
  private String usualRecords() {
    return subject.records().orElseGet(this::usualFolder).toString();
  }

  private Path usualFolder() {
    return home.root().resolve(USUAL_FOLDER);
  }

  /** The home makes its own folder, so that only its owner can read it. */
  private Path prepared(String typed) {
    if (typed.isEmpty()) {
      throw new InputException(Messages.get("export.noFolder"));
    }
    Path place = Path.of(typed);
    if (place.startsWith(usualFolder())) {
      var _ = home.folder(USUAL_FOLDER);
    }
    return place;
  }

  void close() {
    loading.abandon();
  }
}
