package dev.consilium.desktop.run;

import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.report.Format;
import dev.consilium.report.Report;
import dev.consilium.sessions.Entry;
import dev.consilium.settings.Home;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What to export and where. For the UI thread; only {@link #save} touches the disk, and off it. */
final class ExportViewModel {
  private static final String USUAL_FOLDER = "outputs";

  private final Function<String, Report> reports;
  private final Home home;
  private final Background background;
  private final Entry entry;
  private final Unsaved unsaved;

  private final ObjectProperty<Format> format;
  private final BooleanProperty wholeSession = new SimpleBooleanProperty();
  private final BooleanProperty full = new SimpleBooleanProperty();
  private final BooleanProperty images = new SimpleBooleanProperty();
  private final StringProperty folder;

  ExportViewModel(
      Function<String, Report> reports,
      Home home,
      Drafts drafts,
      Background background,
      Entry entry,
      Format initial) {
    this.reports = reports;
    this.home = home;
    this.background = background;
    this.entry = entry;
    format = new SimpleObjectProperty<>(initial);
    unsaved = new Unsaved(drafts, "export");
    folder = new SimpleStringProperty(usualFolder().toString());
    unsaved.keepLine("folder", folder);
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

  StringProperty folder() {
    return folder;
  }

  /** A room is always exported whole. */
  boolean hasOptions() {
    return !entry.isRoom();
  }

  /** A decision record is of one run, and has one length. */
  BooleanBinding hasFixedScope() {
    return format.isEqualTo(Format.ADR);
  }

  BooleanBinding canCopyImages() {
    return format.isEqualTo(Format.MARKDOWN);
  }

  void save(Consumer<Path> onSaved) {
    String id = wholeSession.get() && !hasFixedScope().get() ? entry.session() : entry.id();
    Format chosen = format.get();
    boolean everything = full.get();
    boolean pictures = images.get();
    String place = folder.get();
    Runnable used = unsaved.onceUsed();
    background.fetch(
        () ->
            reports
                .apply(id)
                .full(everything)
                .images(pictures)
                .saveIn(prepared(Path.of(place)), null, chosen),
        file -> {
          used.run();
          onSaved.accept(file);
        });
  }

  private Path usualFolder() {
    return home.root().resolve(USUAL_FOLDER);
  }

  /** The home makes its own folder, so that only its owner can read it. */
  private Path prepared(Path place) {
    if (place.startsWith(usualFolder())) {
      var _ = home.folder(USUAL_FOLDER);
    }
    return place;
  }
}
