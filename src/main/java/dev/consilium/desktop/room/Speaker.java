package dev.consilium.desktop.room;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.experts.Expert;
import dev.consilium.models.Activity;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomState;
import dev.consilium.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Someone who has been woken in a room, why, and what they are doing. */
record Speaker(Expert expert, String why, String doing) {
  /** Those whom the latest question woke come first. */
  static List<Speaker> in(RoomState room, Map<String, Activity> activity) {
    Map<String, String> reasons = new LinkedHashMap<>();
    room.all(RoomEvent.Asked.class)
        .reversed()
        .forEach(
            asked ->
                asked.woken().forEach(woken -> reasons.putIfAbsent(woken.expert(), woken.why())));
    Map<String, String> doing = new LinkedHashMap<>();
    room.all(RoomEvent.Spoke.class)
        .forEach(spoke -> doing.put(spoke.expert(), Words.lower(spoke.turn()).replace('_', ' ')));
    activity.forEach((expert, now) -> doing.put(expert, doing(now)));
    doing.keySet().forEach(expert -> reasons.putIfAbsent(expert, Messages.get("room.byColleague")));
    return reasons.entrySet().stream()
        .map(
            reason ->
                new Speaker(
                    room.member(reason.getKey()).expert(),
                    reason.getValue(),
                    doing.getOrDefault(reason.getKey(), "")))
        .toList();
  }

  static String doing(Activity now) {
    return now.retryNotice()
        .orElse(now.thinking() ? Messages.get("room.thinking") : Messages.get("room.writing"));
  }
}
