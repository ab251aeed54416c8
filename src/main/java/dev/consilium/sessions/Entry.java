package dev.consilium.sessions;

import dev.consilium.run.Status;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import java.time.Instant;

/** A stored panel run or room, as a list shows it. */
public record Entry(
    String id,
    String session,
    Origin origin,
    String title,
    Status status,
    String headline,
    Instant startedAt,
    Gist gist) {
  public static final String ROOM_PREFIX = "chat/";

  public boolean isRoom() {
    return id.startsWith(ROOM_PREFIX);
  }

  /**
   * An MCP client sees only what was made through MCP, unless {@code CONSULT_MCP_SESSIONS} is
   * {@code all}.
   */
  public boolean isReadableBy(Origin reader, Settings settings) {
    return reader == Origin.USER || origin == Origin.MCP || settings.get(Setting.MCP_READS_ALL);
  }
}
