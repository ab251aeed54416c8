package dev.consilium;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Intake;
import dev.consilium.calls.Caller;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.experts.ExpertLibrary;
import dev.consilium.experts.ExpertMatcher;
import dev.consilium.experts.Relevance;
import dev.consilium.planning.Admissions;
import dev.consilium.planning.ModelAccess;
import dev.consilium.planning.RoomPlanner;
import dev.consilium.room.Mentions;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomExchange;
import dev.consilium.room.RoomState;
import dev.consilium.room.SpeakerSelector;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.LiveConsultations;
import dev.consilium.sessions.Wikilinks;
import dev.consilium.store.Archive;
import dev.consilium.store.Claimed;
import dev.consilium.store.Filing;
import dev.consilium.support.InputException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Quick consultations and live rooms: independent takes, with no vote. */
public final class Rooms {
  public static final String CONTINUE = "/continue";
  public static final String HANDOFF = "/handoff";

  private static final Duration QUICK_TIMEOUT = Duration.ofMinutes(2);
  private static final Duration NO_TIMEOUT = Duration.ofDays(1);

  private final Setup setup;
  private final Archive archive;
  private final Admissions admissions;
  private final LiveConsultations live;
  private final Supplier<Attachments> attachments;
  private final Supplier<Hold> holds;

  Rooms(
      Setup setup,
      Archive archive,
      Admissions admissions,
      LiveConsultations live,
      Supplier<Attachments> attachments,
      Supplier<Hold> holds) {
    this.setup = setup;
    this.archive = archive;
    this.admissions = admissions;
    this.live = live;
    this.attachments = attachments;
    this.holds = holds;
  }

  private ExpertCatalog catalog() {
    return new ExpertLibrary(setup.settings().home()).catalog();
  }

  /** Whom a question would wake. */
  public List<RoomEvent.Woken> wouldWake(String question) {
    return SpeakerSelector.opening(question, catalog().experts()).woken();
  }

  public RoomExchange ask(RoomRequest request) {
    return ask(request, _ -> {});
  }

  /**
   * Opens a room with a question, and returns at once. {@code listener} hears each stored event.
   */
  public RoomExchange ask(RoomRequest request, Consumer<RoomEvent> listener) {
    ModelAccess models = setup.access();
    RoomPlanner planner =
        new RoomPlanner(models, archive, catalog(), attachments.get(), request.provider, null);
    RoomEvent.Asked asked = planner.opening(request.text, request.intakes, request.origin);
    SharedMaterial shared = planner.material(RoomState.of(List.of(asked)));
    Admissions.Admission admission =
        planner.admit(admissions, asked, shared, models.cap(request.maxCost), 0);
    String id = Entry.ROOM_PREFIX + "consult-" + archive.rooms().nextNumber();
    Claimed<RoomEvent, RoomState> room =
        archive
            .rooms()
            .create(
                id, asked.question(), List.of(planner.convened(id), asked), filing(request, asked));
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
  public RoomExchange say(String id, RoomRequest request, Consumer<RoomEvent> listener) {
    RoomState before = room(id);
    ModelAccess models = setup.access();
    RoomPlanner planner =
        new RoomPlanner(
            models, archive, catalog(), attachments.get(), request.provider, before.convened());
    List<RoomEvent> opening =
        new ArrayList<>(planner.changeFrom(before.convened()).stream().toList());
    if (isCommand(request.text)) {
      if (!request.intakes.isEmpty()) {
        throw new InputException("Attachments go with a message, not with " + request.text + ".");
      }
      opening.add(new RoomEvent.Continued(Instant.now(), request.text.equals(HANDOFF)));
    } else if (request.text.matches("/[a-z]+")) {
      throw new InputException(
          "A room has no command " + request.text + ": use " + CONTINUE + " or " + HANDOFF + ".");
    } else {
      opening.add(planner.followUp(request.text, request.intakes, request.origin, before));
    }
    SharedMaterial shared = planner.material(before.after(opening));
    double spent =
        admissions.ledger(models.settings()).spentOn(before.id(), before.bill().counted());
    Admissions.Admission admission =
        planner.admit(admissions, opening.getLast(), shared, models.cap(request.maxCost), spent);
    Claimed<RoomEvent, RoomState> room =
        admission.unlessRefused(
            () ->
                archive
                    .rooms()
                    .reopen(before.id(), filing(request, opening.getLast()), _ -> opening));
    return start(
        room,
        shared,
        admission.caller(before.id()),
        new RoomExchange.Allowance(requireNonNullElse(request.timeout, NO_TIMEOUT), request.budget),
        listener);
  }

  /** Whether the text is {@link #CONTINUE} or {@link #HANDOFF}, which take no attachments. */
  public static boolean isCommand(String text) {
    return text.equals(CONTINUE) || text.equals(HANDOFF);
  }

  private static Filing filing(RoomRequest request, RoomEvent opening) {
    Stream<String> copies =
        opening instanceof RoomEvent.Asked asked
            ? asked.attachments().stream().flatMap(Attachment::hashes)
            : Stream.empty();
    return new Filing(
        null, request.origin, Stream.concat(copies, Wikilinks.in(request.text).stream()).toList());
  }

  private RoomExchange start(
      Claimed<RoomEvent, RoomState> room,
      SharedMaterial shared,
      Caller caller,
      RoomExchange.Allowance allowance,
      Consumer<RoomEvent> listener) {
    RoomExchange exchange =
        RoomExchange.start(room.state(), shared, caller, room.journal(), allowance, listener);
    if (!room.state().attachments().isEmpty()) {
      // A room that could not be stored has nothing else to hold them.
      Hold hold = holds.get().keep(room.state().attachments());
      var _ = exchange.result().thenRunAsync(hold::close);
    }
    return live.track(room.state().id(), exchange);
  }

  /** By {@code chat/consult-3} or {@code consult-3}. */
  public RoomState room(String id) {
    return archive.room(id);
  }

  /** The exchange in this room, if this instance is running one. */
  public Optional<RoomExchange> live(String id) {
    return live.find(id, RoomExchange.class);
  }

  /** The room's question for the full panel, with its transcript, attachments and speakers. */
  public PanelRequest forPanel(RoomState room) {
    ExpertCatalog catalog = catalog();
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
    if (!room.attachments().isEmpty()) {
      request.attach(new Intake(room.attachments(), List.of()));
    }
    request.staysOn = room.convened().routing();
    return request;
  }

  /** Everything that can be mentioned in a live room, with its @. */
  public List<String> mentions() {
    List<Expert> experts = catalog().experts();
    return Stream.concat(
            experts.stream().map(expert -> Mentions.of(expert, experts)),
            Stream.of("@everyone", "@jam"))
        .toList();
  }

  /** The label of the expert with that id, or the id if there is none. */
  public String label(String expert) {
    return catalog().find(expert).map(Expert::label).orElse(expert);
  }
}
