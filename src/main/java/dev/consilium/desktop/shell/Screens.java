package dev.consilium.desktop.shell;

import dev.consilium.Consilium;
import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.attach.TrayViewModel;
import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.composer.ComposerViewModel;
import dev.consilium.desktop.composer.OptionsViewModel;
import dev.consilium.desktop.decisions.DecisionSheet;
import dev.consilium.desktop.decisions.DecisionsPage;
import dev.consilium.desktop.decisions.DecisionsViewModel;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.experts.ExpertsSheet;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.room.RoomPages;
import dev.consilium.desktop.run.Exports;
import dev.consilium.desktop.run.RunPages;
import dev.consilium.desktop.run.ThreadView;
import dev.consilium.desktop.settings.ContextSheets;
import dev.consilium.desktop.settings.SettingsSheet;
import dev.consilium.desktop.settings.Welcome;
import dev.consilium.report.Format;
import dev.consilium.settings.Home;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Builds each screen from its view model and the parts that it needs. */
final class Screens {
  private final Consilium consilium;
  private final Drafts drafts;
  private final Overlays overlays;
  private final Links links;
  private final WorkspaceViewModel workspace;
  private final Background background;
  private final Previews previews;
  private final ContextSheets contexts;
  private final Exports exports;
  private final ComposerViewModel composer;
  private final DecisionsViewModel decided;
  private @Nullable DecisionsPage decisions;

  Screens(
      Consilium consilium,
      Drafts drafts,
      Background background,
      Overlays overlays,
      Links links,
      WorkspaceViewModel workspace,
      Map<String, String> recordFolders) {
    this.consilium = consilium;
    this.drafts = drafts;
    this.overlays = overlays;
    this.links = links;
    this.workspace = workspace;
    this.background = background;
    previews = new Previews(consilium::attachments, background, overlays);
    contexts = new ContextSheets(consilium.standingContext(), drafts, background, overlays);
    Home home = consilium.setup().settings().home();
    exports =
        new Exports(
            consilium::report,
            consilium.decisions(),
            home,
            recordFolders,
            drafts,
            background,
            links,
            overlays);
    decided = new DecisionsViewModel(consilium.decisions(), background);
    composer =
        new ComposerViewModel(
            new OptionsViewModel(
                consilium.setup(), () -> consilium.experts().catalog(), background),
            tray(),
            consilium.rooms(),
            consilium.runs(),
            consilium::estimate,
            consilium::consult,
            drafts,
            background,
            workspace);
  }

  private TrayViewModel tray() {
    return new TrayViewModel(consilium::hold, consilium.repositories(), drafts, background);
  }

  Composer composer() {
    return new Composer(composer, previews, contexts);
  }

  ThreadView thread(BiConsumer<String, String> onQuote) {
    var pages =
        new RunPages(
            consilium.runs(),
            consilium.sessions(),
            drafts,
            background,
            links,
            overlays,
            previews,
            exports,
            this::openDecision);
    return pages.open(workspace.sessionId(), workspace::continued, onQuote);
  }

  Page room(Shown.Room room) {
    var pages =
        new RoomPages(
            consilium.rooms(),
            consilium.sessions(),
            consilium::consult,
            this::tray,
            drafts,
            background,
            links,
            previews,
            contexts);
    return pages.open(
        workspace.sessionId(), room.state(), room.live(), workspace, workspace::continued);
  }

  DecisionsViewModel decided() {
    return decided;
  }

  /** It is kept, and with it the user's place in the list. */
  DecisionsPage decisions() {
    if (decisions == null) {
      decisions =
          new DecisionsPage(decided, workspace::open, run -> openDecision(run, decided::refresh));
    }
    return decisions;
  }

  void openDecision(String id, Runnable onSaved) {
    DecisionSheet.open(overlays, consilium.decisions(), drafts, background, id, onSaved);
  }

  Welcome welcome(Runnable onReady) {
    return new Welcome(consilium.setup(), drafts, background, onReady);
  }

  /** A key that was pasted on the welcome page has no field to go back to. */
  void leaveWelcome() {
    drafts.keys().remove(Welcome.KEY);
  }

  void openSettings(Runnable onSaved) {
    SettingsSheet.open(
        overlays,
        consilium.setup(),
        consilium.experts(),
        consilium::spending,
        drafts,
        background,
        onSaved);
  }

  void openExperts(Runnable onChanged) {
    ExpertsSheet.open(overlays, consilium.experts(), drafts, background, onChanged);
  }

  /** Of the session that is open. */
  void openExport(Format format) {
    workspace
        .shown()
        .get()
        .turn()
        .ifPresentOrElse(
            turn -> exports.open(workspace.subject(turn), format),
            () -> overlays.notify(Messages.get("notice.nothingToExport")));
  }

  void dispose() {
    composer.dispose();
  }
}
