package dev.consilium.room;

import static java.util.stream.Collectors.joining;

import dev.consilium.calls.Templates;
import dev.consilium.experts.Expert;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.models.Tokens;
import dev.consilium.seats.Seat;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes a room's prompts from its stored messages. */
public final class RoomPrompts {
  private static final Templates TEMPLATES = new Templates(RoomPrompts.class);
  private static final String SYSTEM = TEMPLATES.render("system", Map.of());

  /** The share of a model's input at which the transcript is handed off to a summary. */
  private static final double FULL = 0.6;

  private static final int BRIEF_TOKENS = 700;

  private record Message(String from, String text) {}

  private final RoomState room;
  private final Function<ModelRef, List<Prompt.Part>> shared;
  private final Function<ModelRef, ModelTraits> traits;

  RoomPrompts(
      RoomState room,
      Function<ModelRef, List<Prompt.Part>> shared,
      Function<ModelRef, ModelTraits> traits) {
    this.room = room;
    this.shared = shared;
    this.traits = traits;
  }

  /** The room in plain text, for a consultation that links to it. */
  public static String account(RoomState room) {
    return messages(room.events())
        .map(message -> message.from() + ": " + message.text())
        .collect(joining("\n\n"));
  }

  private static Stream<Message> messages(List<RoomEvent> events) {
    return events.stream()
        .flatMap(
            event ->
                switch (event) {
                  case RoomEvent.Asked asked -> Stream.of(new Message("user", asked.question()));
                  case RoomEvent.Spoke spoke when spoke.turn() == RoomEvent.Turn.REPLIED ->
                      Stream.of(new Message(spoke.expert(), spoke.text()));
                  default -> Stream.empty();
                });
  }

  /** What follows the opening question, which is shared material, or follows the last handoff. */
  private List<Message> transcript() {
    List<RoomEvent.HandedOff> handoffs = room.all(RoomEvent.HandedOff.class);
    if (handoffs.isEmpty()) {
      return messages(room.events()).skip(1).toList();
    }
    RoomEvent.HandedOff last = handoffs.getLast();
    return Stream.concat(
            Stream.of(new Message("summary", last.summary())),
            messages(room.events().subList(last.covers(), room.events().size())))
        .toList();
  }

  private int roomFor(ModelRef model) {
    return traits.apply(model).inputLimit()
        - new Prompt(SYSTEM, shared.apply(model), "", null).tokens()
        - BRIEF_TOKENS;
  }

  boolean isFull(ModelRef model) {
    List<Message> transcript = transcript();
    return transcript.size() > 2
        && transcript.stream().mapToInt(message -> Tokens.estimate(message.text())).sum()
            > roomFor(model) * FULL;
  }

  Prompt turn(Seat seat) {
    Expert expert = seat.expert();
    String others =
        room.convened().members().stream()
            .map(Seat::expert)
            .filter(e -> !e.id().equals(expert.id()))
            .map(e -> "@" + e.id())
            .collect(joining(", "));
    return prompt(
        "turn",
        seat.model(),
        Map.of(
            "expert",
            expert.id(),
            "title",
            expert.title(),
            "brief",
            expert.brief(),
            "others",
            others));
  }

  Prompt handoff(ModelRef model) {
    return prompt("handoff", model, Map.of());
  }

  private Prompt prompt(String template, ModelRef model, Map<String, String> values) {
    Deque<Map<String, String>> kept = new ArrayDeque<>();
    int left = roomFor(model);
    for (Message message : transcript().reversed()) {
      left -= Tokens.estimate(message.text()) + 10;
      if (left < 0 && !kept.isEmpty()) {
        kept.addFirst(
            Map.of("from", "system", "text", "Earlier messages do not fit, and are left out."));
        break;
      }
      kept.addFirst(Map.of("from", message.from(), "text", message.text()));
    }
    Map<String, Object> all = new HashMap<>(values);
    all.put("messages", List.copyOf(kept));
    all.put("opening", kept.isEmpty());
    return new Prompt(SYSTEM, shared.apply(model), TEMPLATES.render(template, all), null);
  }
}
