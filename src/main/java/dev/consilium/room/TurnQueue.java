package dev.consilium.room;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whose turn it is in one exchange. Those woken always speak; those mentioned, while turns last.
 */
final class TurnQueue {
  private final Deque<String> woken;
  private final boolean inTurn;
  private final Set<String> mentioned = new LinkedHashSet<>();
  private int turnsLeft;

  TurnQueue(RoomState room, int budget) {
    RoomEvent opening = room.exchange().events().getFirst();
    inTurn = opening instanceof RoomEvent.Asked asked && asked.inTurn();
    woken =
        new ArrayDeque<>(
            opening instanceof RoomEvent.Asked asked
                ? asked.woken().stream().map(RoomEvent.Woken::expert).toList()
                : List.of());
    turnsLeft = budget - woken.size();
    if (opening instanceof RoomEvent.Continued continued) {
      mentioned.addAll(
          room.waiting().isEmpty() && !continued.handOff()
              ? SpeakerSelector.lastSpeakers(room)
              : room.waiting());
      turnsLeft = continued.handOff() ? 0 : budget;
    }
  }

  /** Someone whose opening turn is still to come will read the mention then. */
  void mention(String expert) {
    if (!woken.contains(expert)) {
      mentioned.add(expert);
    }
  }

  /** Who starts now. One who is mentioned while speaking answers afterwards. */
  List<String> next(Set<String> speaking) {
    List<String> starting = new ArrayList<>();
    while (!woken.isEmpty() && (!inTurn || (speaking.isEmpty() && starting.isEmpty()))) {
      starting.add(woken.remove());
    }
    for (String expert : List.copyOf(mentioned)) {
      if (turnsLeft > 0
          && woken.isEmpty()
          && !speaking.contains(expert)
          && !starting.contains(expert)) {
        mentioned.remove(expert);
        starting.add(expert);
        turnsLeft--;
      }
    }
    return starting;
  }

  /** Those who did not get their turn. */
  List<String> waiting() {
    return Stream.concat(woken.stream(), mentioned.stream()).toList();
  }
}
