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
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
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
  private final ObjectProperty<List<String>> turns = new SimpleObjectProperty<>(List.of());
  private final StringProperty text = new SimpleStringProperty("");
  private final BooleanProperty convenes = new SimpleBooleanProperty();
  private final BooleanProperty hasNewMaterial = new SimpleBooleanProperty();
  private final BooleanBinding canReply =
      Bindings.createBooleanBinding(
          () ->
              !hasNewMaterial.get()
                  && last.get()
                      .filter(
                          run ->
                              run.status().isAnswered()
                                  || run.status() == Status.RUNNING
                                  || quotedTurn(text.get()).isPresent())
                      .isPresent(),
          last,
          turns,
          text,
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

  /** The ids of the session's runs. */
  ObjectProperty<List<String>> turns() {
    return turns;
  }

  /** What is typed. */
  StringProperty text() {
    return text;
  }

  /** {@code passage} as it is to be quoted, which names its run unless that is the last. */
  String cite(String run, String passage) {
    return last.get().map(Entry::id).filter(run::equals).isPresent()
        ? passage
        : Quote.attributed(passage, run);
  }

  /** The turn of this session that a message says that it quotes. */
  private Optional<String> quotedTurn(String message) {
    return Quote.in(message).source().filter(turns.get()::contains);
  }

  /** Finds out who would reply to the draft, and at what price. */
  void appraise(String draft) {
    quotedTurn(draft)
        .or(() -> last.get().filter(run -> run.status().isAnswered()).map(Entry::id))
        .ifPresent(
            id -> pricing.fetch(() -> offerFor(id, draft), offer::set, _ -> offer.set(UNKNOWN)));
  }

  private Offer offerFor(String id, String draft) {
    PanelState run = runs.find(id).orElseThrow();
    String message = Quote.in(draft).message();
    String seat = runs.addressee(run, message);
    return new Offer(
        seat.equals(CallKey.CHAIR) ? "" : run.spec().label(seat),
        Prices.likely(runs.prices().ofReply(id, message)));
  }

  /** The call that sends {@code draft}, to be made off the UI thread. */
  Callable<Live<?>> sending(String draft) {
    String latest = last.get().orElseThrow().id();
    Optional<String> quoted = quotedTurn(draft);
    String about = quoted.orElse(latest);
    Quote quote = quoted.isPresent() ? Quote.in(draft).unattributed() : Quote.in(draft);
    List<String> all = Stream.concat(turns.get().stream(), Stream.of(latest)).toList();
    return () -> {
      if (all.stream()
          .flatMap(id -> runs.live(id).stream())
          .anyMatch(live -> live.state().status() == Status.RUNNING)) {
        throw new InputException(Messages.get("reply.wait"));
      }
      if (quote.message().isEmpty()) {
        throw new InputException(Messages.get("reply.empty"));
      }
      return runs.reply(
          about, quote.message(), quote.passage(), Origin.USER, ResumeOptions.AS_BEFORE);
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
