package dev.consilium.report;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.consilium.room.ExchangeResult;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomState;
import dev.consilium.sessions.Entry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A room, or one exchange of it, as scripts read it. */
record RoomJson(
    List<Response> responses,
    String roomId,
    @Nullable String transcriptId,
    List<Failure> failures,
    List<String> cutOff,
    List<String> notes,
    @JsonInclude(NON_EMPTY) List<Question> questions,
    @JsonInclude(NON_EMPTY) List<RunJson.Attached> attachments,
    boolean partial,
    UsageJson usage) {

  record Response(
      String agent, String text, @JsonInclude(NON_EMPTY) List<RunJson.Quotation> quotations) {
    static Response of(RoomEvent.Spoke turn) {
      return new Response(
          RoomJson.agent(turn.expert()),
          turn.text(),
          turn.citations().stream().map(RunJson::quotation).toList());
    }
  }

  record Failure(String agent, String error) {}

  record Question(String text, @JsonInclude(NON_EMPTY) Map<String, String> woken) {
    static Question of(RoomEvent.Asked asked) {
      Map<String, String> woken = new LinkedHashMap<>();
      asked.woken().forEach(each -> woken.put(agent(each.expert()), each.why()));
      return new Question(asked.question(), woken);
    }
  }

  static RoomJson of(ExchangeResult result, RoomState part) {
    List<RoomEvent.Asked> asked = part.all(RoomEvent.Asked.class);
    List<Failure> failures =
        part.turns(RoomEvent.Turn.FAILED).stream()
            .map(turn -> new Failure(agent(turn.expert()), turn.text()))
            .toList();
    List<String> cutOff =
        part.turns(RoomEvent.Turn.CUT_OFF).stream().map(turn -> agent(turn.expert())).toList();
    return new RoomJson(
        part.turns(RoomEvent.Turn.REPLIED).stream().map(Response::of).toList(),
        result.room().id().substring(Entry.ROOM_PREFIX.length()),
        result.transcriptId().orElse(null),
        failures,
        cutOff,
        asked.stream().flatMap(question -> question.notes().stream()).toList(),
        asked.stream().map(Question::of).toList(),
        result.room().attachments().stream().map(RunJson::attached).toList(),
        !failures.isEmpty() || !cutOff.isEmpty(),
        UsageJson.of(part.bill()));
  }

  private static String agent(String expert) {
    return "agents/" + expert;
  }
}
