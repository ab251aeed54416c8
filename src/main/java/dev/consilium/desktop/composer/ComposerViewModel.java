package dev.consilium.desktop.composer;

import dev.consilium.Estimate;
import dev.consilium.PanelRequest;
import dev.consilium.Rooms;
import dev.consilium.Runs;
import dev.consilium.desktop.attach.RepositoryViewModel;
import dev.consilium.desktop.attach.TrayViewModel;
import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Dispatch;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Quote;
import dev.consilium.experts.Expert;
import dev.consilium.panel.PanelRun;
import dev.consilium.repository.Change;
import dev.consilium.room.Mentions;
import dev.consilium.run.Material;
import dev.consilium.run.RunSpec;
import dev.consilium.seats.Seat;
import dev.consilium.sessions.Entry;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import org.apache.commons.lang3.Strings;

/** A problem or a follow-up being written, with everything that is chosen for it. */
public final class ComposerViewModel {
  /** These call the whole of a live room, and in a first question are only words. */
  private static final List<String> ROOM_WIDE = List.of("@everyone", "@jam");

  private final OptionsViewModel options;
  private final TrayViewModel tray;
  private final RepositoryViewModel repository;
  private final Rooms rooms;
  private final DraftViewModel draft;
  private final NamedOptionsViewModel named;
  private final MentionsViewModel mentions;
  private final EstimateViewModel estimate;
  private final SuggestionViewModel suggestion;
  private final FollowUpViewModel next;
  private final Runnable unwatch;
  private final Requests requests;
  private final Appraisal appraisal;
  private final BooleanProperty followUp = new SimpleBooleanProperty();
  private final Sender sender;
  private String proposed = "";
  private volatile List<Expert> seated = List.of();

  /** {@code estimator} and {@code consult} are called only off the UI thread. */
  public ComposerViewModel(
      OptionsViewModel options,
      TrayViewModel tray,
      Rooms rooms,
      Runs runs,
      Function<PanelRequest, Estimate> estimator,
      Function<PanelRequest, PanelRun> consult,
      Drafts drafts,
      Background background,
      Dispatch dispatch) {
    this.options = options;
    this.tray = tray;
    repository = tray.repository();
    this.rooms = rooms;
    next = new FollowUpViewModel(runs);
    draft = new DraftViewModel(drafts, Drafts.NEW);
    named = new NamedOptionsViewModel(drafts);
    mentions = new MentionsViewModel(this::mentionable, background);
    estimate = new EstimateViewModel(Requests.inOwnWords(estimator));
    suggestion = new SuggestionViewModel(options.experts(), rooms, background);
    requests = new Requests(draft, options, tray);
    appraisal = new Appraisal(requests, next, followUp, estimate, suggestion);
    sender = new Sender(requests, next, estimate, rooms, consult, drafts, background, dispatch);
    unwatch = drafts.watch(this::draftChanged);
    tray.busy().subscribe(this::draftChanged);
    mentions.enabled().bind(options.quick().or(next.replies()));
    next.text().bind(draft.text());
    named.fields().subscribe((_, _) -> sender.forgetError());
    repository.wanted().bind(options.quick().not());
  }

  /** In a session, only those who sat on its last panel can be asked. */
  private List<String> mentionable() {
    return seated.isEmpty()
        ? rooms.mentions().stream().filter(name -> !ROOM_WIDE.contains(name)).toList()
        : seated.stream().map(expert -> Mentions.of(expert, seated)).toList();
  }

  private void draftChanged() {
    Draft now = draft.current();
    next.hasNewMaterial().set(tray.busy().get() || now.changesMaterial());
    appraisal.renewSoon();
  }

  /** Writes a new consultation. */
  public void begin() {
    options.followNone();
    seated = List.of();
    next.follow(Optional.empty());
    next.turns().set(List.of());
    load(Drafts.NEW, Material.NONE);
  }

  /** Writes a follow-up, which starts from the panel and attachments of the session's last run. */
  public void follow(String session, RunSpec last) {
    if (session.equals(draft.session()) && options.follows(last)) {
      // Only the page above has changed: choices made still hold.
      return;
    }
    options.follow(last);
    seated = last.seats().stream().map(Seat::expert).toList();
    load(session, last.material());
  }

  /** Call whenever the session's last run has changed, or how it stands. */
  public void standsAt(Entry last) {
    if (!next.follows(last)) {
      appraisal.renewSoon();
    }
    next.follow(Optional.of(last));
  }

  /** The draft with a passage of {@code run} as what it is about, in place of any earlier one. */
  String quoting(String run, String passage) {
    return Quote.of(next.cite(run, passage), Quote.in(draft.text().get()).message());
  }

  private void load(String session, Material inherited) {
    followUp.set(!session.equals(Drafts.NEW));
    tray.show(session, inherited);
    draft.show(session);
    named.show(session);
    sender.forgetError();
    draftChanged();
  }

  /** Call when the settings or the experts have changed. */
  public void refresh() {
    options.refresh();
    appraisal.renewSoon();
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

  /** What the empty box says. */
  ObservableValue<String> prompt() {
    return Bindings.createStringBinding(
        () ->
            requests.reviewsChange()
                ? Messages.get("composer.change", Change.USUAL_QUESTION)
                : followUp.get()
                    ? next.replies().get()
                        ? Messages.get("reply.prompt", Mentions.of(seated.getFirst(), seated))
                        : Messages.get("composer.followUp")
                    : Messages.get("composer.prompt"),
        followUp,
        next.replies(),
        next.addressee(),
        repository.choice(),
        options.quick());
  }

  void submit() {
    sender.submit();
  }

  /** Stops following the drafts and making estimates. */
  public void dispose() {
    unwatch.run();
    appraisal.stop();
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

  Appraisal appraisal() {
    return appraisal;
  }

  EstimateViewModel estimate() {
    return estimate;
  }

  FollowUpViewModel next() {
    return next;
  }

  SuggestionViewModel suggestion() {
    return suggestion;
  }

  ObservableValue<Boolean> followUp() {
    return followUp;
  }

  /** Nothing can be sent while a consultation is starting or a file is being read. */
  ObservableValue<Boolean> busy() {
    return sender.busy();
  }

  ObservableValue<String> error() {
    return sender.complaint();
  }
}
