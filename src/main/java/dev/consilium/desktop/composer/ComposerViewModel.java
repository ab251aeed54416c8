package dev.consilium.desktop.composer;

import static java.util.Objects.requireNonNull;

import dev.consilium.Estimate;
import dev.consilium.PanelRequest;
import dev.consilium.Rooms;
import dev.consilium.attachments.Attachment;
import dev.consilium.desktop.attach.TrayViewModel;
import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Dispatch;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.PanelRun;
import dev.consilium.run.Live;
import dev.consilium.run.RunSpec;
import dev.consilium.seats.Preset;
import dev.consilium.support.Controls;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** A problem being written, and its sending. What was typed survives any failure to start. */
public final class ComposerViewModel {
  /** These call the whole of a live room, and in a first question are only words. */
  private static final List<String> ROOM_WIDE = List.of("@everyone", "@jam");

  private final OptionsViewModel options;
  private final TrayViewModel tray;
  private final Rooms rooms;
  private final Function<PanelRequest, PanelRun> consult;
  private final Drafts drafts;
  private final Background background;
  private final Dispatch dispatch;
  private final DraftViewModel draft;
  private final NamedOptionsViewModel named;
  private final MentionsViewModel mentions;
  private final EstimateViewModel estimate;
  private final SuggestionViewModel suggestion;
  private final Runnable unwatch;
  private final PauseTransition lull = new PauseTransition(Duration.millis(250));
  private final BooleanProperty followUp = new SimpleBooleanProperty();
  private final BooleanProperty starting = new SimpleBooleanProperty();
  private final StringProperty error = new SimpleStringProperty("");
  private final ObservableValue<Boolean> busy;
  private String proposed = "";

  /** {@code estimator} and {@code consult} are called only off the UI thread. */
  public ComposerViewModel(
      OptionsViewModel options,
      TrayViewModel tray,
      Rooms rooms,
      Function<PanelRequest, Estimate> estimator,
      Function<PanelRequest, PanelRun> consult,
      Drafts drafts,
      Background background,
      Dispatch dispatch) {
    this.options = options;
    this.tray = tray;
    this.rooms = rooms;
    this.consult = consult;
    this.drafts = drafts;
    this.background = background;
    this.dispatch = dispatch;
    draft = new DraftViewModel(drafts, Drafts.NEW);
    named = new NamedOptionsViewModel(drafts);
    mentions =
        new MentionsViewModel(
            () -> rooms.mentions().stream().filter(name -> !ROOM_WIDE.contains(name)).toList(),
            background);
    estimate = new EstimateViewModel(estimator);
    suggestion = new SuggestionViewModel(options.experts(), rooms, background);
    busy = starting.or(tray.busy());
    unwatch = drafts.watch(lull::playFromStart);
    mentions.enabled().bind(options.quick());
    error.bindBidirectional(tray.error());
    draft.text().subscribe((_, _) -> error.set(""));
    named.fields().subscribe((_, _) -> error.set(""));
    options.onChange(lull::playFromStart);
    lull.setOnFinished(_ -> appraise());
  }

  /** Writes a new consultation. */
  public void begin() {
    options.followNone();
    load(Drafts.NEW, List.of());
  }

  /** Writes a follow-up, which starts from the panel and attachments of the session's last run. */
  public void follow(String session, RunSpec last) {
    if (session.equals(draft.session()) && options.follows(last)) {
      // Only the page above has changed: choices made still hold.
      return;
    }
    options.follow(last);
    load(session, last.material().attachments());
  }

  private void load(String session, List<Attachment> inherited) {
    followUp.set(!session.equals(Drafts.NEW));
    tray.show(session, inherited);
    draft.show(session);
    named.show(session);
    error.set("");
    lull.playFromStart();
  }

  /** Call when the settings or the experts have changed. */
  public void refresh() {
    options.refresh();
    lull.playFromStart();
  }

  /**
   * Seats {@code set}, and returns the text with {@code example} in place of any earlier example,
   * never of the user's own words. The view types it in, so that it can be undone.
   */
  String propose(String example, String set) {
    String own = Strings.CS.removeEnd(draft.text().get(), proposed).stripTrailing();
    proposed = example;
    options.experts().seatSet(set);
    return Draft.join(own, example);
  }

  /** Reads the choices now, and builds the request later, off the UI thread. */
  private Supplier<PanelRequest> request(String text) {
    return request(text, options.chosen());
  }

  private Supplier<PanelRequest> request(String text, OptionsViewModel.Chosen chosen) {
    String session = draft.session();
    Draft written = drafts.of(session);
    List<Attachment> inherited = tray.inherited();
    return () -> {
      PanelRequest request = written.attachTo(chosen.request(text), inherited);
      return session.equals(Drafts.NEW) ? request : request.followUp(session);
    };
  }

  void comparePresets() {
    String text = StringUtils.defaultIfBlank(draft.text().get(), "?");
    Map<Preset, Supplier<PanelRequest>> requests =
        Arrays.stream(Preset.values())
            .collect(
                Collectors.toMap(
                    preset -> preset, preset -> request(text, options.chosen().with(preset))));
    estimate.compare(preset -> requireNonNull(requests.get(preset)).get());
  }

  /** Says that the experts are all one model, where a click would mix them; otherwise empty. */
  ObservableValue<String> mixOffer() {
    ObservableValue<String> only = estimate.onlyModel();
    ProviderViewModel where = options.provider();
    return Bindings.createStringBinding(
        () ->
            only.getValue().isEmpty()
                    || !where.canTeam().getValue()
                    || where.team().get()
                    || followUp.get()
                ? ""
                : Messages.get("composer.mix", only.getValue()),
        only,
        where.canTeam(),
        where.team(),
        followUp);
  }

  /** The estimate's notes, once there is something to send, without those that the tray shows. */
  ObservableValue<String> advice() {
    ObservableValue<List<String>> notes = estimate.notes();
    return Bindings.createStringBinding(
        () ->
            draft.text().get().isBlank()
                ? ""
                : notes.getValue().stream()
                    .distinct()
                    .filter(note -> !tray.says(note))
                    .map(Controls::removed)
                    .collect(Collectors.joining("\n")),
        notes,
        draft.text());
  }

  private void appraise() {
    String text = draft.text().get();
    if (options.quick().get()) {
      estimate.clear();
      suggestion.sayWhoWakes(text);
      return;
    }
    estimate.update(request(StringUtils.defaultIfBlank(text, "?")));
    if (followUp.get()) {
      suggestion.clear();
    } else {
      suggestion.suggestPanel(text);
    }
  }

  void submit() {
    String text = draft.text().get();
    if (busy.getValue() || dispatch.joins(text)) {
      return;
    }
    if (!options.quick().get()) {
      Supplier<PanelRequest> request = request(text);
      start(() -> consult.apply(request.get()));
    } else if (!drafts.of(draft.session()).namedOptions().isEmpty()) {
      error.set(Messages.get("composer.noOptions"));
    } else {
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

  /** Stops following the drafts and making estimates. */
  public void dispose() {
    unwatch.run();
    lull.stop();
    draft.dispose();
    named.dispose();
    tray.dispose();
  }

  public TrayViewModel tray() {
    return tray;
  }

  OptionsViewModel options() {
    return options;
  }

  DraftViewModel draft() {
    return draft;
  }

  NamedOptionsViewModel named() {
    return named;
  }

  MentionsViewModel mentions() {
    return mentions;
  }

  EstimateViewModel estimate() {
    return estimate;
  }

  SuggestionViewModel suggestion() {
    return suggestion;
  }

  ObservableValue<Boolean> followUp() {
    return followUp;
  }

  /** Nothing can be sent while a consultation is starting or a file is being read. */
  ObservableValue<Boolean> busy() {
    return busy;
  }

  ObservableValue<String> error() {
    return error;
  }
}
