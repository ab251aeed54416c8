package dev.consilium.desktop.run;

import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Views;
import dev.consilium.report.Format;
import dev.consilium.report.Report;
import dev.consilium.sessions.Entry;
import dev.consilium.settings.Home;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * Opens the sheet that exports a run, a room or a session.
 *
 * @param reports gives the report for an id, and is called off the UI thread
 */
public record Exports(
    Function<String, Report> reports,
    Home home,
    Drafts drafts,
    Background background,
    Links links,
    Overlays overlays) {
  public void open(Entry entry, Format initial) {
    ExportViewModel export = new ExportViewModel(reports, home, drafts, background, entry, initial);
    String title = Messages.get("export.title");
    overlays.ask(title, new ExportSheet(export), title, () -> export.save(this::announce));
  }

  private void announce(Path file) {
    overlays.notify(
        Messages.get("export.saved", file),
        Views.button(
            Messages.get("attach.open"),
            () -> links.browser().accept(file.toUri().toString()),
            "small"));
  }
}
