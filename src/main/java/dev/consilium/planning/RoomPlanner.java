package dev.consilium.planning;

import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Intake;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.guard.Guard;
import dev.consilium.models.ModelRef;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomExchange;
import dev.consilium.room.RoomState;
import dev.consilium.room.SpeakerSelector;
import dev.consilium.run.Material;
import dev.consilium.seats.ModelChoice;
import dev.consilium.seats.Routing;
import dev.consilium.seats.Seat;
import dev.consilium.sessions.Origin;
import dev.consilium.store.Archive;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Plans one exchange in a room: who is seated where, whom a message wakes, and what they read. It
 * stores nothing.
 */
public final class RoomPlanner {
  private final ModelAccess models;
  private final Archive archive;
  private final Attachments attachments;
  private final Seating seating;
  private final List<Seat> members;
  private final List<ModelRef> used;
  private final Routing routing;

  /** {@code earlier} is how a stored room was last convened. */
  public RoomPlanner(
      ModelAccess models,
      Archive archive,
      ExpertCatalog catalog,
      Attachments attachments,
      @Nullable String provider,
      RoomEvent.@Nullable Convened earlier) {
    this.models = models;
    this.archive = archive;
    this.attachments = attachments;
    seating =
        new Seating(
            models, provider, false, earlier == null ? null : earlier.routing(), ModelChoice.USUAL);
    members = seating.seats(catalog.experts());
    used = members.stream().map(Seat::model).distinct().toList();
    routing = seating.routing(used);
    if (earlier != null) {
      seating.requireConsent("This room", earlier.routing(), routing);
    }
  }

  public RoomEvent.Convened convened(String id) {
    return new RoomEvent.Convened(Instant.now(), id, members, routing);
  }

  /** Present if the experts or their models are not what they were. */
  public Optional<RoomEvent.Convened> changeFrom(RoomEvent.Convened earlier) {
    return members.equals(earlier.members()) && routing.equals(earlier.routing())
        ? Optional.empty()
        : Optional.of(convened(earlier.id()));
  }

  public RoomEvent.Asked opening(String text, List<Intake> intakes, Origin origin) {
    return asked(
        text,
        intakes,
        origin,
        RoomState.of(List.of()),
        question -> SpeakerSelector.opening(question, experts()));
  }

  public RoomEvent.Asked followUp(
      String text, List<Intake> intakes, Origin origin, RoomState room) {
    return asked(
        text, intakes, origin, room, message -> SpeakerSelector.followUp(message, experts(), room));
  }

  private List<Expert> experts() {
    return members.stream().map(Seat::expert).toList();
  }

  private RoomEvent.Asked asked(
      String text,
      List<Intake> intakes,
      Origin origin,
      RoomState room,
      Function<String, SpeakerSelector.Selection> select) {
    String question = new Guard(models.settings()).mask(text);
    List<String> notes = new ArrayList<>(seating.notes());
    notes.addAll(models.remoteNotes(used));
    if (!question.equals(text)) {
      notes.add(Guard.notice("the question"));
    }
    UserText.unfetched(question).ifPresent(notes::add);
    var _ = UserText.context(models.settings(), "", notes);
    SpeakerSelector.Selection selection = select.apply(question);
    String linked = LinkedText.of(archive, models.settings(), question, origin, seating, routing);
    List<Attachment> attached =
        intakes.isEmpty()
            ? List.of()
            : SessionAttachments.of(room.attachments(), intakes, Set.of(), notes);
    if (!attached.isEmpty()) {
      SharedMaterial shared = material(question, linked, attached);
      used.forEach(model -> notes.addAll(shared.packing(model).notes()));
    }
    return new RoomEvent.Asked(
        Instant.now(), question, linked, selection.woken(), selection.inTurn(), notes, attached);
  }

  /** Fails now, and not at the first call, if it does not fit a model. */
  public SharedMaterial material(RoomState room) {
    String linked =
        room.all(RoomEvent.Asked.class).stream()
            .map(RoomEvent.Asked::linked)
            .filter(text -> !text.isEmpty())
            .distinct()
            .collect(joining("\n\n"));
    SharedMaterial shared = material(room.question(), linked, room.attachments());
    used.forEach(shared::packing);
    return shared;
  }

  private SharedMaterial material(String question, String linked, List<Attachment> attached) {
    return models.material(
        question,
        new Material(
            "", linked, attached, UserText.context(models.settings(), "", new ArrayList<>()), null),
        0,
        attachments);
  }

  /** Anyone may be drawn in by a mention, but only those who were woken are sure to speak. */
  public Admissions.Admission admit(
      Admissions admissions, RoomEvent opening, SharedMaterial shared, double cap, double spent) {
    List<String> woken =
        opening instanceof RoomEvent.Asked asked
            ? asked.woken().stream().map(RoomEvent.Woken::expert).toList()
            : List.of();
    List<Seat> sure = members.stream().filter(seat -> woken.contains(seat.expert().id())).toList();
    return admissions.admit(
        models,
        used,
        models.forecast(RoomExchange.opening(members, shared)),
        models.forecast(RoomExchange.opening(sure, shared)),
        cap,
        spent);
  }
}
