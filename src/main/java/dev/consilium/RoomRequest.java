package dev.consilium;

import dev.consilium.attachments.Intake;
import dev.consilium.sessions.Origin;
import dev.consilium.settings.Limits;
import dev.consilium.support.InputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A question for a quick consultation, or a message to a live room. Each setter checks its value.
 */
public final class RoomRequest {
  public static final int MOST_TURNS = 50;

  final String text;
  @Nullable Duration timeout;
  int budget = 10;
  @Nullable String provider;
  @Nullable Double maxCost;
  Origin origin = Origin.USER;
  final List<Intake> intakes = new ArrayList<>();

  private RoomRequest(String text) {
    this.text = text;
  }

  public static RoomRequest of(String question) {
    return new RoomRequest(PanelRequest.checked(question, "question"));
  }

  /** The default is 120 for a quick consultation, and none in a live room. */
  public RoomRequest timeout(long seconds) {
    if (seconds < 1 || seconds > Duration.ofDays(1).toSeconds()) {
      throw new InputException(
          "The timeout cannot be " + seconds + ": give seconds, from 1 up to a day.");
    }
    timeout = Duration.ofSeconds(seconds);
    return this;
  }

  /** The most turns. Those whom the question wakes count against it, but always answer. */
  public RoomRequest roundBudget(long turns) {
    if (turns < 1 || turns > MOST_TURNS) {
      throw new InputException(
          "The round budget cannot be " + turns + ": choose from 1 to " + MOST_TURNS + " turns.");
    }
    budget = (int) turns;
    return this;
  }

  /** A cap in dollars for the whole room, in place of the one in the settings. */
  public RoomRequest maxCost(double dollars) {
    maxCost = Limits.checkedCap(dollars);
    return this;
  }

  /**
   * Adds what {@link Consilium#attachments} has read, for this message and every later one. A file
   * or folder replaces the room's earlier version of itself.
   */
  public RoomRequest attach(Intake intake) {
    intakes.add(intake);
    return this;
  }

  public RoomRequest provider(String name) {
    provider = name;
    return this;
  }

  public RoomRequest origin(Origin who) {
    origin = who;
    return this;
  }
}
