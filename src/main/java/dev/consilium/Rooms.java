package dev.consilium;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.consilium.calls.Caller;
import dev.consilium.calls.Forecast;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.experts.ExpertMatcher;
import dev.consilium.experts.Relevance;
import dev.consilium.guard.Guard;
import dev.consilium.models.ModelRef;
import dev.consilium.room.Gate;
import dev.consilium.room.RoomExchange;
import dev.consilium.run.Entry;
import dev.consilium.run.LiveRoom;
import dev.consilium.run.Material;
import dev.consilium.run.RoomEvent;
import dev.consilium.run.RoomState;
import dev.consilium.run.Routing;
import dev.consilium.run.Seat;
import dev.consilium.run.Wikilinks;
import dev.consilium.store.Database;
import dev.consilium.store.EventStore;
import dev.consilium.store.Filing;
import dev.consilium.store.Underway;
import dev.consilium.support.InputException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Quick consultations and live rooms: independent takes, with no vote. */
public final class Rooms {
  public static final String CONTINUE = "/continue";
  public static final String HANDOFF = "/handoff";

  private static final Duration QUICK_TIMEOUT = Duration.ofMinutes(2);
  private static final Duration NO_TIMEOUT = Duration.ofDays(1);

  private final Consilium consilium;
  private final Engine engine;
  private final EventStore<RoomEvent, RoomState> store;

  Rooms(Consilium consilium, Engine engine, Database database) {
    this.consilium = consilium;
    this.engine = engine;
    store = EventStore.ofRooms(database);
  }

  /** Whom a question would wake. */
  public List<RoomEvent.Woken> wouldWake(String question) {
    return Gate.opening(question, consilium.experts().catalog().experts()).woken();
  }

  public LiveRoom ask(RoomRequest request) {
    return ask(request, _ -> {});
  }

  /**
   * Opens a room with a question, and returns at once. {@code listener} hears each stored event.
   */
  public LiveRoom ask(RoomRequest request, Consumer<RoomEvent> listener) {
    ModelAccess models = consilium.setup().access();
    Seating seating = new Seating(models, request.provider, false, null);
    List<Seat> members = seating.seats(consilium.experts().catalog().experts());
    List<ModelRef> used = modelsOf(members);
    Routing routing = seating.routing(used);
    RoomEvent.Asked asked =
        asked(
            request,
            models,
            used,
            seating,
            routing,
            question -> Gate.opening(question, expertsOf(members)));
    SharedMaterial shared = material(models, used, List.of(asked));
    Engine.Admission admission = admit(request, models, members, asked, shared, 0);
    String id = Entry.ROOM_PREFIX + "consult-" + store.nextNumber();
    List<RoomEvent> opening =
        List.of(new RoomEvent.Convened(Instant.now(), id, members, routing), asked);
    Underway<RoomEvent, RoomState> room =
        store.create(id, asked.question(), opening, filing(request));
    return start(
        room,
        shared,
        admission.caller(id),
        new RoomExchange.Allowance(
            requireNonNullElse(request.timeout, QUICK_TIMEOUT), request.budget),
        listener);
  }

  /**
   * Speaks in a stored room. The message may use {@code @everyone} or {@code @jam}, or be {@link
   * #CONTINUE} or {@link #HANDOFF}.
   */
  public LiveRoom say(String id, RoomRequest request, Consumer<RoomEvent> listener) {
    RoomState before = room(id);
    ModelAccess models = consilium.setup().access();
    Seating seating = new Seating(models, request.provider, false, before.convened().routing());
    List<Seat> members = seating.seats(consilium.experts().catalog().experts());
    List<ModelRef> used = modelsOf(members);
    Routing routing = seating.routing(used);
    seating.requireConsent("This room", before.convened().routing(), routing);
    List<RoomEvent> opening = new ArrayList<>();
    if (!members.equals(before.convened().members())
        || !routing.equals(before.convened().routing())) {
      opening.add(new RoomEvent.Convened(Instant.now(), before.id(), members, routing));
    }
    if (request.text.equals(CONTINUE) || request.text.equals(HANDOFF)) {
      opening.add(new RoomEvent.Continued(Instant.now(), request.text.equals(HANDOFF)));
    } else if (request.text.matches("/[a-z]+")) {
      throw new InputException(
          "A room has no command " + request.text + ": use " + CONTINUE + " or " + HANDOFF + ".");
    } else {
      opening.add(
          asked(
              request,
              models,
              used,
              seating,
              routing,
              message -> Gate.followUp(message, expertsOf(members), before)));
    }
    SharedMaterial shared =
        material(models, used, before.after(opening).all(RoomEvent.Asked.class));
    double spent = engine.ledger(models.settings).spentOn(before.id(), before.bill().counted());
    Engine.Admission admission = admit(request, models, members, opening.getLast(), shared, spent);
    Underway<RoomEvent, RoomState> room =
        admission.unlessRefused(() -> store.reopen(before.id(), filing(request), _ -> opening));
    return start(
        room,
        shared,
        admission.caller(before.id()),
        new RoomExchange.Allowance(requireNonNullElse(request.timeout, NO_TIMEOUT), request.budget),
        listener);
  }

  /** Anyone may be drawn in by a mention, but only those who were woken are sure to speak. */
  private Engine.Admission admit(
      RoomRequest request,
      ModelAccess models,
      List<Seat> members,
      RoomEvent opening,
      SharedMaterial shared,
      double spent) {
    List<String> woken =
        opening instanceof RoomEvent.Asked asked
            ? asked.woken().stream().map(RoomEvent.Woken::expert).toList()
            : List.of();
    List<Seat> sure = members.stream().filter(seat -> woken.contains(seat.expert().id())).toList();
    Forecast forecast = new Forecast(models, models.habits());
    return engine.admit(
        models,
        modelsOf(members),
        forecast.of(RoomExchange.opening(members, shared)),
        forecast.of(RoomExchange.opening(sure, shared)),
        models.cap(request.maxCost),
        spent);
  }

  private RoomEvent.Asked asked(
      RoomRequest request,
      ModelAccess models,
      List<ModelRef> used,
      Seating seating,
      Routing routing,
      Function<String, Gate.Decision> gate) {
    String question = new Guard(models.settings).mask(request.text);
    List<String> notes = new ArrayList<>(seating.notes());
    notes.addAll(models.remoteNotes(used));
    if (!question.equals(request.text)) {
      notes.add(Guard.notice("the question"));
    }
    Gate.Decision decision = gate.apply(question);
    return new RoomEvent.Asked(
        Instant.now(),
        question,
        Linked.text(consilium, question, request.origin, seating, routing),
        decision.woken(),
        decision.inTurn(),
        notes);
  }

  /** Fails now, and not at the first call, if it does not fit a model. */
  private SharedMaterial material(
      ModelAccess models, List<ModelRef> used, List<RoomEvent.Asked> asked) {
    String linked =
        asked.stream()
            .map(RoomEvent.Asked::linked)
            .filter(text -> !text.isEmpty())
            .distinct()
            .collect(joining("\n\n"));
    SharedMaterial shared =
        models.material(
            asked.getFirst().question(),
            new Material("", linked, List.of()),
            0,
            consilium.attachments());
    used.forEach(shared::packing);
    return shared;
  }

  private static Filing filing(RoomRequest request) {
    return new Filing(null, request.origin, Wikilinks.in(request.text));
  }

  private static List<ModelRef> modelsOf(List<Seat> members) {
    return members.stream().map(Seat::model).distinct().toList();
  }

  private static List<Expert> expertsOf(List<Seat> members) {
    return members.stream().map(Seat::expert).toList();
  }

  private LiveRoom start(
      Underway<RoomEvent, RoomState> room,
      SharedMaterial shared,
      Caller caller,
      RoomExchange.Allowance allowance,
      Consumer<RoomEvent> listener) {
    return engine.track(
        room.state().id(),
        RoomExchange.start(room.state(), shared, caller, room.journal(), allowance, listener));
  }

  /** By {@code chat/consult-3} or {@code consult-3}. */
  public RoomState room(String id) {
    return store.find(Wikilinks.id(id)).orElseThrow(() -> Sessions.unknown(id));
  }

  /** The exchange in this room, if this instance is running one. */
  public Optional<LiveRoom> live(String id) {
    return engine.live(id, LiveRoom.class);
  }

  /** The room's question for the full panel, with its transcript linked and its speakers seated. */
  public PanelRequest forPanel(RoomState room) {
    ExpertCatalog catalog = consilium.experts().catalog();
    Set<String> seated =
        room.turns(RoomEvent.Turn.REPLIED).stream()
            .map(RoomEvent.Spoke::expert)
            .filter(id -> catalog.find(id).isPresent())
            .distinct()
            .limit(5)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    for (Relevance next : new ExpertMatcher(catalog.experts()).rank(room.question())) {
      if (seated.size() < 3) {
        seated.add(next.expert());
      }
    }
    PanelRequest request =
        PanelRequest.of(room.question() + "\n\n[[" + room.id() + "]]")
            .experts(String.join(",", seated));
    request.staysOn = room.convened().routing();
    return request;
  }

  /** Everything that can be mentioned in a live room, with its @. */
  public List<String> mentions() {
    return Stream.concat(
            consilium.experts().catalog().experts().stream().map(Expert::id),
            Stream.of("everyone", "jam"))
        .map(name -> "@" + name)
        .toList();
  }
}
