package dev.consilium.panel.steps;

import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reopening;
import dev.consilium.panel.Reply;
import dev.consilium.run.CallKey;
import dev.consilium.support.InputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What the user, the chair and single experts have said to each other since an answer. */
public final class Conversation {
  /** {@code reply} is empty while it is written, or if it was lost. */
  public record Exchange(CallKey call, String message, String passage, Optional<String> reply) {}

  private Conversation() {}

  /** Oldest first. Each call's pass says which answer it followed. */
  public static List<Exchange> of(PanelState run) {
    return run.steering().asides().stream()
        .filter(aside -> Steps.REPLY.is(aside.call()) || Steps.QUESTION.is(aside.call()))
        .map(
            aside ->
                new Exchange(
                    aside.call(),
                    aside.question(),
                    aside.passage(),
                    run.reply(aside.call(), Reply.Prose.class).map(Reply.Prose::text)))
        .toList();
  }

  /** The events with which an answered run takes one more message. */
  public static List<PanelEvent> ask(
      PanelState run, String speaker, String message, String passage) {
    boolean toChair = speaker.equals(CallKey.CHAIR);
    if (!toChair && Solutions.analysis(run, speaker).isEmpty()) {
      throw new InputException(
          run.spec().label(speaker) + " was dropped from this panel: retry the seat first.");
    }
    return Reopening.aside(run, toChair ? Steps.REPLY : Steps.QUESTION, speaker, message, passage);
  }

  /**
   * What was said before {@code call}, for its prompt. It names no expert, since review is blind.
   */
  static List<Map<String, String>> before(
      PanelState run, CallKey call, UnaryOperator<String> quote) {
    boolean isMessage = Steps.REPLY.is(call) || Steps.QUESTION.is(call);
    return of(run).stream()
        .filter(
            each -> isMessage ? each.call().part() < call.part() : each.call().pass() < call.pass())
        .map(
            each ->
                Map.of(
                    "message",
                    quote.apply(each.message()),
                    "passage",
                    quote.apply(each.passage()),
                    "from",
                    each.call().speaker().equals(call.speaker())
                        ? "you"
                        : each.call().isChair() ? "the chair" : "an expert",
                    "reply",
                    quote.apply(each.reply().orElse(""))))
        .toList();
  }
}
