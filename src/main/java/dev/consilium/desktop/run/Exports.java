package dev.consilium.desktop.run;

import dev.consilium.Decisions;
import dev.consilium.desktop.decisions.DecisionSheet;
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
import java.util.Map;
import java.util.function.Function;

/**
 * Opens the sheet that exports a run, a room or a session.
 *
 * @param reports gives the report for an id, and is called off the UI thread
 * @param recordFolders where a decision record was last saved, by the folder that was offered
 */
public record Exports(
    Function<String, Report> reports,
    Decisions decisions,
    Home home,
    Map<String, String> recordFolders,
    Drafts drafts,
    Background background,
    Links links,
    Overlays overlays) {
  public void open(Entry entry, Format initial) {
    background.fetch(() -> ExportSubject.read(entry, decisions), subject -> show(subject, initial));
  }

  private void show(ExportSubject subject, Format initial) {
    ExportViewModel export =
        new ExportViewModel(reports, home, recordFolders, drafts, background, subject, initial);
    ExportSheet sheet =
        new ExportSheet(
            export,
            links,
            () ->
                DecisionSheet.open(
                    overlays,
                    decisions,
                    drafts,
                    background,
                    subject.deciding(),
                    () -> show(subject, export.format().get())),
            (from, file) -> {
              overlays.closeSheetOf(from);
              announce(file);
            });
    overlays.open(Messages.get("export.title"), sheet, 860, 900, sheet::dispose);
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
