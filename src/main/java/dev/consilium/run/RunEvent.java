package dev.consilium.run;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.consilium.attachments.Citation;
import dev.consilium.models.Charge;
import dev.consilium.models.ModelRef;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that happened in a run. A run is its events, and these names are its stored format. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = RunEvent.Started.class, name = "started"),
  @JsonSubTypes.Type(value = RunEvent.Charged.class, name = "charged"),
  @JsonSubTypes.Type(value = RunEvent.Finished.class, name = "finished"),
  @JsonSubTypes.Type(value = RunEvent.Lost.class, name = "lost"),
  @JsonSubTypes.Type(value = RunEvent.Noted.class, name = "noted"),
  @JsonSubTypes.Type(value = RunEvent.Capped.class, name = "capped"),
  @JsonSubTypes.Type(value = RunEvent.Resumed.class, name = "resumed"),
  @JsonSubTypes.Type(value = RunEvent.Reseated.class, name = "reseated"),
  @JsonSubTypes.Type(value = RunEvent.SeatRetried.class, name = "seat_retried"),
  @JsonSubTypes.Type(value = RunEvent.Cited.class, name = "cited"),
  @JsonSubTypes.Type(value = RunEvent.FactAdded.class, name = "fact_added"),
  @JsonSubTypes.Type(value = RunEvent.RoundAdded.class, name = "round_added"),
  @JsonSubTypes.Type(value = RunEvent.Dismissed.class, name = "dismissed"),
  @JsonSubTypes.Type(value = RunEvent.Questioned.class, name = "questioned"),
  @JsonSubTypes.Type(value = RunEvent.Compared.class, name = "compared"),
  @JsonSubTypes.Type(value = RunEvent.Ended.class, name = "ended")
})
public sealed interface RunEvent {
  Instant at();

  record Started(Instant at, RunSpec spec) implements RunEvent {}

  /** One attempt at a call used tokens, whether or not its reply was usable. */
  record Charged(Instant at, CallKey call, Charge charge) implements RunEvent {}

  record Finished(Instant at, CallKey call, Reply reply) implements RunEvent {}

  /** A call failed for good, and the run goes on without it if it can. */
  record Lost(Instant at, CallKey call, String reason) implements RunEvent {}

  /** Something that a reader of the answer should know. */
  record Noted(Instant at, String text) implements RunEvent {}

  /** The user gave this run a cost cap of its own, which holds until they give another. */
  record Capped(Instant at, double dollars) implements RunEvent {}

  /** A stopped or failed run goes on. */
  record Resumed(Instant at) implements RunEvent {}

  /** The calls still to be made use these models, by speaker. */
  record Reseated(Instant at, Map<String, ModelRef> models, Routing routing) implements RunEvent {}

  /**
   * One seat's lost calls are made again, and the answer is then written anew.
   *
   * @param again those calls, and the finished ones that went ahead without them; null in format 1
   */
  record SeatRetried(Instant at, String seat, @Nullable List<CallKey> again) implements RunEvent {
    public SeatRetried(Instant at, String seat) {
      this(at, seat, List.of());
    }
  }

  /** What code made of the citations in a reply. */
  record Cited(Instant at, List<Citation> citations) implements RunEvent {}

  /** The user stated a fact or a constraint, which every later call sees. */
  record FactAdded(Instant at, String text) implements RunEvent {}

  /** The panel goes on from its existing solutions, for one round and a new answer. */
  record RoundAdded(Instant at, String why) implements RunEvent {}

  record Dismissed(Instant at, String finding, String reason) implements RunEvent {}

  record Questioned(Instant at, String seat, String question) implements RunEvent {}

  /** The user asked what one plain call would have said. */
  record Compared(Instant at) implements RunEvent {}

  /** {@code reason} is empty for an answered run. */
  record Ended(Instant at, Status status, String reason) implements RunEvent {}
}
