package dev.consilium.planning;

import dev.consilium.panel.PanelState;
import dev.consilium.room.RoomPrompts;
import dev.consilium.room.RoomState;
import dev.consilium.seats.Routing;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Origin;
import dev.consilium.sessions.Wikilinks;
import dev.consilium.settings.Settings;
import dev.consilium.store.Archive;
import dev.consilium.support.Fix;
import dev.consilium.support.InputException;
import java.util.ArrayList;
import java.util.List;

/** Brings in what a question links to, if it exists and may go where the question is going. */
final class LinkedText {
  private LinkedText() {}

  static String of(
      Archive archive,
      Settings settings,
      String question,
      Origin asker,
      Seating seating,
      Routing destination) {
    List<String> texts = new ArrayList<>();
    for (String id : Wikilinks.in(question)) {
      Entry entry =
          archive
              .entry(id)
              .filter(found -> found.isReadableBy(asker, settings))
              .orElseThrow(
                  () ->
                      new InputException(
                          "The link [[" + id + "]] leads to nothing: correct or remove it.",
                          Fix.LIST_SESSIONS));
      if (entry.isRoom()) {
        RoomState room = archive.room(id);
        seating.requireConsent("[[" + id + "]]", room.convened().routing(), destination);
        texts.add("## " + id + "\n" + RoomPrompts.account(room));
      } else {
        PanelState run = archive.run(id);
        seating.requireConsent("[[" + id + "]]", run.spec().routing(), destination);
        texts.add("## " + id + "\n" + History.account(run));
      }
    }
    return String.join("\n\n", texts);
  }
}
