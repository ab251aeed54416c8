package dev.consilium.run;

import java.util.Map;

/** A room in which experts are speaking. */
public interface LiveRoom extends Live<RoomResult> {
  /** Everything that has happened so far. */
  RoomState state();

  /** What each expert who is speaking has streamed, by its id. */
  Map<String, Activity> activity();
}
