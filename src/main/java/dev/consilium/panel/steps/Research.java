package dev.consilium.panel.steps;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Readings;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.repository.Request;
import dev.consilium.run.CallKey;
import dev.consilium.run.Material;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A seat or the chair looks into the repository before it writes, a turn at a time. A reviewer's
 * one look is stored as this too.
 */
public final class Research extends Step {
  static final int MOST_REQUESTS = 6;

  /** The user is waiting for the first take. */
  private static final int CHAIR_TURNS = 2;

  private static final int LONGEST_REQUEST = 300;

  Research() {
    super("research", Progress.Phase.ANALYSE, ReplyForm.JSON, 180);
  }

  /** A speaker's turns so far, and the next if it is to have one. */
  public List<CallKey> turns(PanelState run, String speaker) {
    List<CallKey> turns = new ArrayList<>();
    for (boolean more = true; more && turns.size() < mostTurns(run, speaker); ) {
      turns.add(new CallKey(1, 1, name(), speaker, "", turns.size() + 1));
      more = run.reply(turns.getLast(), Readings.class).filter(Readings::bringsNews).isPresent();
    }
    return turns;
  }

  private static int mostTurns(PanelState run, String speaker) {
    return Math.min(
        run.spec().material().turns(),
        speaker.equals(CallKey.CHAIR) ? CHAIR_TURNS : Integer.MAX_VALUE);
  }

  CallKey lookFor(CallKey review) {
    return new CallKey(review.pass(), review.round(), name(), review.speaker(), review.target(), 1);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    if (run.spec().material().turns() == 0) {
      return Stream.empty();
    }
    Stream<CallKey> turns =
        Stream.concat(Stream.of(CallKey.CHAIR), run.spec().seats().stream().map(Seat::letter))
            .flatMap(speaker -> turns(run, speaker).stream());
    return Stream.concat(
        turns,
        run.replies().keySet().stream().filter(call -> is(call) && !call.target().isEmpty()));
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    return turns(run, call.speaker()).stream().limit(call.part() - 1L);
  }

  @Override
  public List<String> fields(Material material) {
    return material.turns() == 0 ? List.of() : List.of("summary", "requests");
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    int most = mostTurns(run, call.speaker());
    return Map.of(
        "expert",
        "",
        "turn",
        call.part(),
        "turns",
        most,
        "last",
        call.part() == most,
        "lines",
        lines(run));
  }

  /** About how many lines one look brings back. */
  static int lines(PanelState run) {
    return Math.max(1, run.spec().material().tokensPerTurn() / 130) * 10;
  }

  @Override
  public Reply read(PanelState run, CallKey call, String text) {
    ReplyReader reply = new ReplyReader(run, call, text);
    reply.requireList("requests");
    return asked(reply);
  }

  /** A request with no known action is taken for what its other fields suggest. */
  static Readings asked(ReplyReader reply) {
    return Readings.asked(
        Words.excerpt(reply.optionalText("summary"), 400),
        reply
            .items("requests")
            .filter(JsonNode::isObject)
            .map(
                each -> {
                  String query = Words.excerpt(each.path("query").asText(""), LONGEST_REQUEST);
                  Request.Action action =
                      ReplyReader.find(each, "action", Request.Action.class)
                          .orElse(query.isEmpty() ? Request.Action.READ : Request.Action.SEARCH);
                  return new Request(
                      action,
                      Words.abridged(
                          Words.path(each.path("path").asText("").strip()), LONGEST_REQUEST),
                      query,
                      line(each, "from"),
                      line(each, "to"));
                })
            .distinct()
            .limit(MOST_REQUESTS)
            .toList());
  }

  private static int line(JsonNode request, String field) {
    return Math.clamp(request.path(field).asLong(), 0, 9_999_999);
  }

  @Override
  public Reply sample(PanelState run, boolean agrees) {
    return new Readings("", List.of(), true, "");
  }

  @Override
  public int usualQuote(Material material) {
    return material.tokensPerTurn() * 3 / 4;
  }

  @Override
  public String noun() {
    return "look into the repository";
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return call.target().isEmpty() ? "look " + call.part() : "look to check a claim";
  }

  @Override
  public String ifLost(PanelState run, CallKey call) {
    return ", so less of the repository was read";
  }

  @Override
  public String doing() {
    return "Reading";
  }
}
