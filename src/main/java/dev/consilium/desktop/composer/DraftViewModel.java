package dev.consilium.desktop.composer;

import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.Drafts;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The text in a box for writing, which is always that of one session's draft. */
public final class DraftViewModel {
  private final Drafts drafts;
  private final StringProperty text = new SimpleStringProperty("");
  private final Runnable unwatch;
  private String session;

  public DraftViewModel(Drafts drafts, String session) {
    this.drafts = drafts;
    this.session = session;
    load();
    unwatch = drafts.watch(this::load);
    text.subscribe((_, typed) -> drafts.change(this.session, draft -> draft.withText(typed)));
  }

  public StringProperty text() {
    return text;
  }

  String session() {
    return session;
  }

  void show(String next) {
    session = next;
    load();
  }

  /** The whole draft, as it is now. */
  public Draft current() {
    return drafts.of(session);
  }

  /** Takes {@code sent} out of the draft, and leaves what was typed or attached after it. */
  public void remove(Draft sent) {
    drafts.change(session, draft -> draft.afterSending(sent));
  }

  private void load() {
    text.set(drafts.of(session).text());
  }

  public void dispose() {
    unwatch.run();
  }
}
