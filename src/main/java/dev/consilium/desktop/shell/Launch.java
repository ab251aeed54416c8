package dev.consilium.desktop.shell;

import dev.consilium.Consilium;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.experts.ExpertCatalog;

/** What a window needs from files before it can open. It is read off the UI thread. */
public final class Launch {
  final Consilium consilium;
  final Drafts drafts;
  final WindowMemory memory;
  final Shown.Start start;

  /** Called on any thread, each time that saving the drafts starts to fail. */
  volatile Runnable onDraftsUnsaved = () -> {};

  public Launch(Consilium consilium) {
    this.consilium = consilium;
    drafts = new Drafts(consilium, this::draftsUnsaved);
    memory = new WindowMemory(consilium.setup());
    start = new Shown.Start(hasProvider());
    // Read here while the toolkit starts, and not by the first view that needs it.
    var _ = ExpertCatalog.builtIn();
  }

  private void draftsUnsaved() {
    onDraftsUnsaved.run();
  }

  boolean hasProvider() {
    return !consilium.setup().ready().isEmpty();
  }
}
