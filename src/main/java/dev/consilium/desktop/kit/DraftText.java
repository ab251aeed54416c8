package dev.consilium.desktop.kit;

import dev.consilium.desktop.drafts.Drafts;
import javafx.scene.control.TextArea;

/** Keeps a text area and one session's draft the same. */
public final class DraftText {
  private final TextArea area;
  private final Drafts drafts;
  private final Runnable unwatch;
  private String session;

  public DraftText(TextArea area, Drafts drafts, String session) {
    this.area = area;
    this.drafts = drafts;
    this.session = session;
    load();
    unwatch = drafts.watch(this::load);
    area.textProperty()
        .subscribe((_, text) -> drafts.change(this.session, draft -> draft.withText(text)));
  }

  public String session() {
    return session;
  }

  public void show(String next) {
    session = next;
    load();
  }

  private void load() {
    String text = drafts.of(session).text();
    if (!text.equals(area.getText())) {
      area.setText(text);
      area.end();
    }
  }

  public void dispose() {
    unwatch.run();
  }
}
