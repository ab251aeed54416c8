package dev.consilium.panel;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.consilium.attachments.Citation;
import dev.consilium.models.Charge;
import dev.consilium.models.ModelRef;
import dev.consilium.run.CallKey;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunSpec;
import dev.consilium.run.Status;
import dev.consilium.seats.Routing;
import dev.consilium.seats.Seat;
import dev.consilium.sessions.Disposition;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened in a run, or that its rules decided. A run is its events, and these names
 * are its stored format.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = PanelEvent.Started.class, name = "started"),
  @JsonSubTypes.Type(value = PanelEvent.Charged.class, name = "charged"),
  @JsonSubTypes.Type(value = PanelEvent.Finished.class, name = "finished"),
  @JsonSubTypes.Type(value = PanelEvent.Lost.class, name = "lost"),
  @JsonSubTypes.Type(value = PanelEvent.Noted.class, name = "noted"),
  @JsonSubTypes.Type(value = PanelEvent.Cited.class, name = "cited"),
  @JsonSubTypes.Type(value = PanelEvent.Capped.class, name = "capped"),
  @JsonSubTypes.Type(value = PanelEvent.Resumed.class, name = "resumed"),
  @JsonSubTypes.Type(value = PanelEvent.Reseated.class, name = "reseated"),
  @JsonSubTypes.Type(value = PanelEvent.PassBegun.class, name = "pass_begun"),
  @JsonSubTypes.Type(value = PanelEvent.FactAdded.class, name = "fact_added"),
  @JsonSubTypes.Type(value = PanelEvent.Dismissed.class, name = "dismissed"),
  @JsonSubTypes.Type(value = PanelEvent.Disposed.class, name = "disposed"),
  @JsonSubTypes.Type(value = PanelEvent.AssumptionChecked.class, name = "assumption_checked"),
  @JsonSubTypes.Type(value = PanelEvent.AsideAsked.class, name = "aside_asked"),
  @JsonSubTypes.Type(value = PanelEvent.FindingsChanged.class, name = "findings_changed"),
  @JsonSubTypes.Type(value = PanelEvent.RoundPlanned.class, name = "round_planned"),
  @JsonSubTypes.Type(value = PanelEvent.Counted.class, name = "counted"),
  @JsonSubTypes.Type(value = PanelEvent.VotingEnded.class, name = "voting_ended"),
  @JsonSubTypes.Type(value = PanelEvent.Chosen.class, name = "chosen"),
  @JsonSubTypes.Type(value = PanelEvent.Answered.class, name = "answered"),
  @JsonSubTypes.Type(value = PanelEvent.Seated.class, name = "seated"),
  @JsonSubTypes.Type(value = PanelEvent.Drafted.class, name = "drafted"),
  @JsonSubTypes.Type(value = PanelEvent.EditOrdered.class, name = "edit_ordered"),
  @JsonSubTypes.Type(value = PanelEvent.Concluded.class, name = "concluded"),
  @JsonSubTypes.Type(value = PanelEvent.Ended.class, name = "ended")
})
public sealed interface PanelEvent extends RunEvent {
  record Started(Instant at, RunSpec spec) implements PanelEvent {}

  /** One attempt at a call used tokens, whether or not its reply was usable. */
  record Charged(Instant at, CallKey call, Charge charge) implements PanelEvent {}

  record Finished(Instant at, CallKey call, Reply reply) implements PanelEvent {}

  /** A call failed for good, and the run goes on without it if it can. */
  record Lost(Instant at, CallKey call, String reason) implements PanelEvent {}

  /** Something that a reader of the answer should know. */
  record Noted(Instant at, String text) implements PanelEvent {}

  /** What code made of the citations in a reply. */
  record Cited(Instant at, List<Citation> citations) implements PanelEvent {}

  /** The user gave this run a cost cap of its own, which holds until they give another. */
  record Capped(Instant at, double dollars) implements PanelEvent {}

  /** A stopped or failed run goes on, and makes the lost calls in {@code again} once more. */
  record Resumed(Instant at, List<CallKey> again) implements PanelEvent {}

  /** The calls still to be made use these models, by speaker. */
  record Reseated(Instant at, Map<String, ModelRef> models, Routing routing)
      implements PanelEvent {}

  /** An answered run sets out for a new answer, and makes the calls in {@code again} once more. */
  record PassBegun(Instant at, Pass pass, List<CallKey> again) implements PanelEvent {}

  /**
   * The user stated a fact, which every later call sees. It may answer one of the panel's
   * questions.
   */
  record FactAdded(Instant at, String text, @Nullable String question) implements PanelEvent {}

  /** The user added an expert to the panel. */
  record Seated(Instant at, Seat seat, Routing routing) implements PanelEvent {}

  /**
   * Something that the user records with no model call. It counts for the answer that they have.
   */
  sealed interface Remark extends PanelEvent {}

  record Dismissed(Instant at, String finding, String reason) implements Remark {}

  record Disposed(Instant at, Disposition disposition) implements Remark {}

  record AssumptionChecked(Instant at, String assumption, boolean holds) implements Remark {}

  record AsideAsked(Instant at, Steering.Aside aside) implements PanelEvent {}

  /**
   * A decision of the rules. Reading a run never works one out again, so no change of the rules can
   * alter it.
   */
  sealed interface Decision extends PanelEvent {}

  /** {@code responses} are authors' answers, and {@code settled} are ids. */
  record FindingsChanged(
      Instant at, List<Finding> raised, List<Reply.Response> responses, List<String> settled)
      implements Decision {}

  /** A round opens, or who takes part in it changes. */
  record RoundPlanned(Instant at, int round, int pass, List<String> seats, List<String> kept)
      implements Decision {}

  /**
   * The ballot of {@code call} is worth {@code tenths}, by the reply to {@code source}; with no
   * source it abstains.
   */
  record Counted(Instant at, CallKey call, @Nullable CallKey source, int tenths)
      implements Decision {}

  record VotingEnded(Instant at, boolean consensus, boolean quorum, boolean positionsDiffer)
      implements Decision {}

  /** {@code ruling} is the chair's resolution, if the votes did not decide. */
  record Chosen(Instant at, String solution, @Nullable CallKey ruling) implements Decision {}

  record Drafted(Instant at, String text) implements Decision {}

  /** The answer as the pass's edit number {@code edition} leaves it. Version 0.1 gave no number. */
  record Answered(Instant at, String text, int edition) implements Decision {}

  /**
   * The answer is to be edited once more: for an objection at sign-off, or else for what the last
   * edit began too soon to read.
   *
   * @param atOnce whether the last edit is passed over, and so needs no sign-off and no notes
   */
  record EditOrdered(Instant at, boolean forObjection, boolean atOnce) implements Decision {}

  /**
   * The answer is signed off and annotated, or never will be.
   *
   * @param rejected the solutions whose authors say that the answer takes another course
   * @param againstVotes whether every solution with the best score is among them
   */
  record Concluded(Instant at, List<String> rejected, boolean againstVotes) implements Decision {}

  /** {@code reason} is empty for an answered run. */
  record Ended(Instant at, Status status, String reason) implements PanelEvent {}
}
