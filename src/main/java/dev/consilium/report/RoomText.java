package dev.consilium.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.attachments.Attachment;
import dev.consilium.panel.Citations;
import dev.consilium.room.ExchangeResult;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomState;
import dev.consilium.sessions.Entry;
import dev.consilium.support.Markdown;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A room as Markdown and as JSON. Rooms are never read back from either. */
public final class RoomText {
  private RoomText() {}

  /** The latest exchange, in the form that the MCP tool and {@code consult ask} return. */
  public static String of(ExchangeResult result) {
    RoomState exchange = result.room().exchange();
    String replies = result.responses().stream().map(RoomText::of).collect(joining("\n\n---\n\n"));
    return Markdown.join(
        replies.isEmpty() && result.losses().isEmpty() ? "All the experts passed." : replies,
        Markdown.join(result.losses().stream().map(RoomText::of)),
        Markdown.join(
            exchange.all(RoomEvent.Asked.class).stream()
                .flatMap(asked -> asked.notes().stream())
                .map(RoomText::aside)),
        of(exchange.events().getLast()),
        result
            .unsaved()
            .map(why -> aside("The transcript could not be saved. " + why))
            .orElse("_Transcript saved: " + result.room().id() + "_"));
  }

  /** Empty for an event that says nothing to a reader. */
  public static String of(RoomEvent event) {
    return of(event, expert -> "agents/" + expert, expert -> expert);
  }

  /** As the other, with experts called by their labels. */
  public static String labelled(RoomState room, RoomEvent event) {
    UnaryOperator<String> label = expert -> room.member(expert).expert().label();
    return of(event, label, label);
  }

  private static String of(
      RoomEvent event, UnaryOperator<String> speaker, UnaryOperator<String> awaited) {
    return switch (event) {
      case RoomEvent.Asked asked ->
          Markdown.join(
              "**You**",
              Markdown.quote(asked.question()),
              attached(asked).map(RoomText::aside).orElse(""),
              Markdown.join(asked.notes().stream().map(RoomText::aside)));
      case RoomEvent.Spoke spoke ->
          switch (spoke.turn()) {
            case REPLIED ->
                "**" + speaker.apply(spoke.expert()) + "**\n\n" + Markdown.block(reply(spoke));
            case PASSED -> "";
            case FAILED -> aside(speaker.apply(spoke.expert()) + " failed. " + spoke.text());
            case CUT_OFF -> aside(speaker.apply(spoke.expert()) + " was cut off.");
          };
      case RoomEvent.HandedOff handoff ->
          Markdown.join(
              aside(
                  "Handed off: from here on the experts read this summary in place of the messages above."),
              Markdown.quote(handoff.summary()));
      case RoomEvent.Ended ended ->
          ended.note().isEmpty()
              ? ""
              : aside(
                  ended.note()
                      + (ended.waiting().isEmpty()
                          ? ""
                          : " Still to answer: "
                              + ended.waiting().stream().map(awaited).collect(joining(", "))
                              + "."));
      default -> "";
    };
  }

  /** What an expert said, with code's verdict on each citation. */
  public static String reply(RoomEvent.Spoke spoke) {
    return new Citations(spoke.citations()).shown(spoke.text());
  }

  /** What the experts read from this message on, if it changes that. */
  public static Optional<String> attached(RoomEvent.Asked asked) {
    return asked.attachments().isEmpty()
        ? Optional.empty()
        : Optional.of(
            asked.attachments().stream()
                .map(Attachment::name)
                .collect(joining(", ", "Attached: ", "")));
  }

  private static String aside(String text) {
    return "*" + Markdown.inline(text) + "*";
  }

  /** The whole room, with what links to it. */
  public static String transcript(RoomState room, List<Entry> backlinks) {
    return Markdown.join(
        "# " + room.id(),
        room.events().stream()
            .map(RoomText::of)
            .filter(text -> !text.isEmpty())
            .collect(joining("\n\n---\n\n")),
        AnswerText.section(
            "Linked from",
            backlinks.stream()
                .map(entry -> "- [[" + entry.id() + "]] " + Markdown.inline(entry.title()))
                .collect(joining("\n"))));
  }

  /** {@code part} is the whole room, or one exchange of it. */
  public static ObjectNode json(ExchangeResult result, RoomState part) {
    return JsonReport.tree(RoomJson.of(result, part));
  }
}
