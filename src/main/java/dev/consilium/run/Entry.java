package dev.consilium.run;

import java.time.Instant;

/** A stored panel run or room, as a list shows it. */
public record Entry(
    String id,
    String session,
    Origin origin,
    String title,
    Status status,
    String headline,
    Instant startedAt) {
  public static final String ROOM_PREFIX = "chat/";

  public boolean isRoom() {
    return id.startsWith(ROOM_PREFIX);
  }
}
