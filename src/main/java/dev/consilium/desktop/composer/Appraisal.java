package dev.consilium.desktop.composer;

import static java.util.Objects.requireNonNull;

import dev.consilium.PanelRequest;
import dev.consilium.desktop.attach.RepositoryViewModel;
import dev.consilium.desktop.attach.TrayViewModel;
import dev.consilium.desktop.drafts.RepositoryChoice;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.seats.Preset;
import dev.consilium.support.Controls;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableBooleanValue;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.apache.commons.lang3.StringUtils;

/**
 * What is said of a draft before it is sent: its price, notes on it and offers. For the UI thread.
 */
final class Appraisal {
  private final Requests requests;
  private final DraftViewModel draft;
  private final OptionsViewModel options;
  private final TrayViewModel tray;
  private final RepositoryViewModel repository;
  private final FollowUpViewModel next;
  private final ObservableBooleanValue followUp;
  private final EstimateViewModel estimate;
  private final SuggestionViewModel suggestion;
  private final PauseTransition lull = new PauseTransition(Duration.millis(250));

  Appraisal(
      Requests requests,
      FollowUpViewModel next,
      ObservableBooleanValue followUp,
      EstimateViewModel estimate,
      SuggestionViewModel suggestion) {
    this.requests = requests;
    this.next = next;
    this.followUp = followUp;
    this.estimate = estimate;
    this.suggestion = suggestion;
    draft = requests.draft();
    options = requests.options();
    tray = requests.tray();
    repository = tray.repository();
    lull.setOnFinished(_ -> appraise());
    options.onChange(this::renewSoon);
    // The price and the notes of another choice would mislead while this one is read.
    repository.choice().subscribe((_, _) -> estimate.clear());
    repository
        .unread()
        .subscribe(
            unread -> {
              if (unread) {
                renewSoon();
              }
            });
  }

  /** Waits for a pause in the typing. */
  void renewSoon() {
    lull.playFromStart();
  }

  void stop() {
    lull.stop();
  }

  void comparePresets() {
    String text = StringUtils.defaultIfBlank(requests.question(), "?");
    Map<Preset, Supplier<PanelRequest>> byPreset =
        Arrays.stream(Preset.values())
            .collect(
                Collectors.toMap(
                    preset -> preset, preset -> requests.of(text, options.chosen().with(preset))));
    estimate.compare(preset -> requireNonNull(byPreset.get(preset)).get());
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
            next.replies().get() || (requests.question().isBlank() && !repository.isOwn())
                ? ""
                : notes.getValue().stream()
                    .distinct()
                    .filter(note -> !tray.says(note))
                    .map(Controls::removed)
                    .collect(Collectors.joining("\n")),
        notes,
        next.replies(),
        draft.text());
  }

  private void appraise() {
    String text = draft.text().get();
    if (options.quick().get()) {
      estimate.clear();
      suggestion.sayWhoWakes(text);
      return;
    }
    price();
    if (followUp.get()) {
      next.appraise(text);
      suggestion.clear();
    } else {
      suggestion.suggestPanel(text);
    }
  }

  private void price() {
    Optional<RepositoryChoice> chosen = repository.choice().getValue();
    if (chosen.isPresent() && !repository.isOwn() && requests.question().isBlank()) {
      // Opening an old run must not read its repository.
      estimate.clear();
      repository.reread();
      return;
    }
    estimate.update(
        requests.of(StringUtils.defaultIfBlank(requests.question(), "?")),
        found ->
            chosen.ifPresent(
                of ->
                    repository.found(
                        of, found.flatMap(each -> each.plan().material().repository()))));
  }
}
