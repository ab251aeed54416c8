package dev.consilium.desktop.shell;

import dev.consilium.Consilium;
import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.experts.ExpertsSheet;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.room.RoomView;
import dev.consilium.desktop.run.ExportSheet;
import dev.consilium.desktop.run.RunView;
import dev.consilium.desktop.settings.SettingsSheet;
import dev.consilium.desktop.settings.Welcome;
import dev.consilium.report.Format;
import dev.consilium.sessions.Entry;

/** Builds each screen from its view model and the parts that it needs. */
final class Screens {
  private final Desk desk;
  private final WorkspaceViewModel workspace;

  Screens(
      Consilium consilium,
      Drafts drafts,
      Overlays overlays,
      Links links,
      WorkspaceViewModel workspace) {
    desk = new Desk(consilium, drafts, overlays, links.browser(), links.navigator());
    this.workspace = workspace;
  }

  Composer composer() {
    return new Composer(desk, workspace);
  }

  Page run(Shown.Run run) {
    return new RunView(desk, workspace.sessionId(), run.state(), run.live(), workspace::continued);
  }

  Page room(Shown.Room room) {
    return new RoomView(
        desk, workspace.sessionId(), room.state(), room.live(), workspace, workspace::continued);
  }

  Welcome welcome(Runnable onReady) {
    return new Welcome(desk, onReady);
  }

  /** A key that was pasted on the welcome page has no field to go back to. */
  void leaveWelcome() {
    desk.drafts().keys().remove(Welcome.KEY);
  }

  void openSettings(Runnable onSaved) {
    SettingsSheet.open(desk, onSaved);
  }

  void openExperts(Runnable onChanged) {
    ExpertsSheet.open(desk, onChanged);
  }

  void openExport(Entry entry, Format format) {
    ExportSheet.open(desk, entry, format);
  }
}
