package dev.consilium;

import dev.consilium.panel.History;
import dev.consilium.room.RoomPrompts;
import dev.consilium.run.Entry;
import dev.consilium.run.Origin;
import dev.consilium.run.RoomState;
import dev.consilium.run.Routing;
import dev.consilium.run.RunState;
import dev.consilium.run.Wikilinks;
import dev.consilium.support.InputException;
import java.util.ArrayList;
import java.util.List;

/** Brings in what a question links to, if it exists and may go where the question is going. */
final class Linked {
  private Linked() {}

  static String text(
      Consilium consilium, String question, Origin asker, Seating seating, Routing destination) {
    List<String> texts = new ArrayList<>();
    for (String id : Wikilinks.in(question)) {
      Entry entry =
          consilium
              .sessions()
              .entry(id)
              .filter(found -> consilium.sessions().isReadable(found, asker))
              .orElseThrow(
                  () ->
                      new InputException(
                          "The link [["
                              + id
                              + "]] leads to nothing: correct or remove it; consult sessions lists what there is."));
      if (entry.isRoom()) {
        RoomState room = consilium.rooms().room(id);
        seating.requireConsent("[[" + id + "]]", room.convened().routing(), destination);
        texts.add("## " + id + "\n" + RoomPrompts.account(room));
      } else {
        RunState run = consilium.run(id);
        seating.requireConsent("[[" + id + "]]", run.spec().routing(), destination);
        texts.add("## " + id + "\n" + History.account(run));
      }
    }
    return String.join("\n\n", texts);
  }
}
