package dev.consilium.desktop.composer;

import dev.consilium.ResumeOptions;
import dev.consilium.Runs;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Prices;
import dev.consilium.desktop.kit.Quote;
import dev.consilium.panel.PanelState;
import dev.consilium.run.CallKey;
import dev.consilium.run.Live;
import dev.consilium.run.Status;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Origin;
import dev.consilium.support.InputException;
import java.util.Optional;
import java.util.concurrent.Callable;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/**
 * Where a message in a session goes: to the chair or one expert as a single call, or to the whole
 * panel. For the UI thread.
 */
final class FollowUpViewModel {
  private record Offer(String addressee, String price) {}

  private static final Offer UNKNOWN = new Offer("", "");

  private final Runs runs;
  private final Latest<Offer> pricing = new Latest<>();
  private final ObjectProperty<Offer> offer = new SimpleObjectProperty<>(UNKNOWN);
  private final ObjectProperty<Optional<Entry>> last = new SimpleObjectProperty<>(Optional.empty());
  private final BooleanProperty convenes = new SimpleBooleanProperty();
  private final BooleanProperty hasNewMaterial = new SimpleBooleanProperty();
  private final BooleanBinding canReply =
      Bindings.createBooleanBinding(
          () ->
              !hasNewMaterial.get()
                  && last.get()
                      .map(Entry::status)
                      .filter(now -> now.isAnswered() || now == Status.RUNNING)
                      .isPresent(),
          last,
          hasNewMaterial);
  private final BooleanBinding replies = canReply.and(convenes.not());

  FollowUpViewModel(Runs runs) {
    this.runs = runs;
  }

  /** Follows the session's last run, or none. Each new run starts with the cheap choice. */
  void follow(Optional<Entry> run) {
    if (!run.map(Entry::id).equals(last.get().map(Entry::id))) {
      convenes.set(false);
      pricing.abandon();
      offer.set(UNKNOWN);
    }
    last.set(run);
  }

  /** Whether it knows that run, as it stands now. */
  boolean follows(Entry run) {
    return last.get()
        .filter(known -> known.id().equals(run.id()) && known.status() == run.status())
        .isPresent();
  }

  /** Finds out who would reply to the draft, and at what price. */
  void appraise(String text) {
    last.get()
        .filter(run -> run.status().isAnswered())
        .ifPresent(
            run ->
                pricing.fetch(() -> offerFor(run.id(), text), offer::set, _ -> offer.set(UNKNOWN)));
  }

  private Offer offerFor(String id, String text) {
    PanelState run = runs.find(id).orElseThrow();
    String message = Quote.in(text).message();
    String seat = runs.addressee(run, message);
    return new Offer(
        seat.equals(CallKey.CHAIR) ? "" : run.spec().label(seat),
        Prices.likely(runs.prices().ofReply(id, message)));
  }

  /** The call that sends {@code text}, to be made off the UI thread. */
  Callable<Live<?>> sending(String text) {
    Entry run = last.get().orElseThrow();
    Quote quote = Quote.in(text);
    return () -> {
      if (runs.live(run.id()).filter(live -> live.state().status() == Status.RUNNING).isPresent()) {
        throw new InputException(Messages.get("reply.wait"));
      }
      if (quote.message().isEmpty()) {
        throw new InputException(Messages.get("reply.empty"));
      }
      return runs.reply(
          run.id(), quote.message(), quote.passage(), Origin.USER, ResumeOptions.AS_BEFORE);
    };
  }

  /** Whether the message is one call. If not, it starts a panel. */
  BooleanBinding replies() {
    return replies;
  }

  ObservableValue<Boolean> canReply() {
    return canReply;
  }

  /** The user's choice of the whole panel. */
  BooleanProperty convenes() {
    return convenes;
  }

  /** One call reads only the record, so new files or options need the panel. */
  BooleanProperty hasNewMaterial() {
    return hasNewMaterial;
  }

  /** The expert who would reply; empty for the chair. */
  ObservableValue<String> addressee() {
    return offer.map(Offer::addressee);
  }

  ObservableValue<String> price() {
    return offer.map(Offer::price);
  }

  /** Why a session's message can only go to the panel; otherwise empty. */
  ObservableValue<String> whyPanel() {
    return Bindings.createStringBinding(
        () ->
            last.get().isEmpty() || canReply.get()
                ? ""
                : hasNewMaterial.get()
                    ? Messages.get("reply.newMaterial")
                    : Messages.get("reply.noAnswer"),
        canReply,
        hasNewMaterial,
        last);
  }
}
