package dev.consilium.desktop.composer;

import dev.consilium.PanelRequest;
import dev.consilium.Rooms;
import dev.consilium.desktop.attach.RepositoryViewModel;
import dev.consilium.desktop.attach.TrayViewModel;
import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Dispatch;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.PanelRun;
import dev.consilium.run.Live;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** Sends a draft, and says why it could not. What was typed survives any failure to start. */
final class Sender {
  private final Requests requests;
  private final DraftViewModel draft;
  private final OptionsViewModel options;
  private final RepositoryViewModel repository;
  private final FollowUpViewModel next;
  private final EstimateViewModel estimate;
  private final Rooms rooms;
  private final Function<PanelRequest, PanelRun> consult;
  private final Drafts drafts;
  private final Background background;
  private final Dispatch dispatch;
  private final BooleanProperty starting = new SimpleBooleanProperty();
  private final StringProperty error = new SimpleStringProperty("");
  private final ObservableValue<Boolean> busy;
  private final ObservableValue<String> complaint;

  Sender(
      Requests requests,
      FollowUpViewModel next,
      EstimateViewModel estimate,
      Rooms rooms,
      Function<PanelRequest, PanelRun> consult,
      Drafts drafts,
      Background background,
      Dispatch dispatch) {
    this.requests = requests;
    this.next = next;
    this.estimate = estimate;
    this.rooms = rooms;
    this.consult = Requests.inOwnWords(consult);
    this.drafts = drafts;
    this.background = background;
    this.dispatch = dispatch;
    draft = requests.draft();
    options = requests.options();
    TrayViewModel tray = requests.tray();
    repository = tray.repository();
    busy = starting.or(tray.busy()).or(next.replies().not().and(repository.unread()));
    error.bindBidirectional(tray.error());
    draft.text().subscribe((_, _) -> error.set(""));
    complaint =
        Bindings.createStringBinding(
            this::firstComplaint,
            error,
            repository.choice(),
            options.quick(),
            estimate.refusal(),
            next.replies());
    repository.sending().bind(starting);
    repository.choice().subscribe((_, _) -> error.set(""));
  }

  /** A fault in a repository is told at once. Any other waits until the problem is sent. */
  private String firstComplaint() {
    if (!error.get().isEmpty()
        || next.replies().get()
        || repository.choice().getValue().isEmpty()) {
      return error.get();
    }
    return options.quick().get()
        ? Messages.get("composer.noRepository")
        : estimate.refusal().getValue();
  }

  void submit() {
    String text = requests.question();
    if (busy.getValue() || dispatch.joins(text)) {
      return;
    }
    if (next.replies().get()) {
      start(next.sending(text));
    } else if (!options.quick().get()) {
      Supplier<PanelRequest> request = requests.of(text);
      start(() -> consult.apply(request.get()));
    } else if (!drafts.of(draft.session()).namedOptions().isEmpty()) {
      error.set(Messages.get("composer.noOptions"));
    } else if (repository.choice().getValue().isEmpty()) {
      OptionsViewModel.Chosen chosen = options.chosen();
      Draft written = drafts.of(draft.session());
      start(() -> rooms.ask(written.attachTo(chosen.question(text))));
    }
  }

  private void start(Callable<Live<?>> consultation) {
    String sentFrom = draft.session();
    Draft sent = drafts.of(sentFrom);
    starting.set(true);
    background.fetch(
        consultation,
        live -> {
          starting.set(false);
          drafts.change(sentFrom, now -> now.afterSending(sent));
          dispatch.started(live, sentFrom);
        },
        message -> {
          starting.set(false);
          error.set(message);
        });
  }

  void forgetError() {
    error.set("");
  }

  ObservableValue<Boolean> busy() {
    return busy;
  }

  ObservableValue<String> complaint() {
    return complaint;
  }
}
