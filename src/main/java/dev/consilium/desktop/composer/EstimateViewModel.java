package dev.consilium.desktop.composer;

import dev.consilium.Estimate;
import dev.consilium.PanelRequest;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.seats.Preset;
import dev.consilium.support.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** What the problem being written would cost. Its texts are empty while that is not known. */
final class EstimateViewModel {
  private final Function<PanelRequest, Estimate> estimator;
  private final Latest<Optional<Estimate>> loading = new Latest<>();
  private final ObjectProperty<Optional<Estimate>> likely =
      new SimpleObjectProperty<>(Optional.empty());

  private final StringProperty refusal = new SimpleStringProperty("");
  private final AtomicInteger asked = new AtomicInteger();

  private final Latest<Map<Preset, Estimate>> comparing = new Latest<>();
  private final ObjectProperty<Map<Preset, Estimate>> presets =
      new SimpleObjectProperty<>(Map.of());

  EstimateViewModel(Function<PanelRequest, Estimate> estimator) {
    this.estimator = estimator;
  }

  /** {@code done} hears of the estimate, or of none if the request is refused. */
  void update(Supplier<PanelRequest> request, Consumer<Optional<Estimate>> done) {
    int mine = asked.incrementAndGet();
    loading.fetch(
        () -> {
          // Reading a repository takes seconds, and pauses in typing must not pile readings up.
          synchronized (asked) {
            return mine == asked.get()
                ? Optional.of(estimator.apply(request.get()))
                : Optional.empty();
          }
        },
        found -> {
          show(found, "");
          done.accept(found);
        },
        why -> {
          show(Optional.empty(), why);
          done.accept(Optional.empty());
        });
  }

  /** It also drops an estimate that is on its way. */
  void clear() {
    asked.incrementAndGet();
    loading.abandon();
    show(Optional.empty(), "");
  }

  private void show(Optional<Estimate> found, String why) {
    likely.set(found);
    refusal.set(why);
  }

  /** Why there is no estimate, if the request was refused. */
  ObservableValue<String> refusal() {
    return refusal;
  }

  ObservableValue<String> cost() {
    return likely.map(known -> known.map(Estimate::cost).orElse(""));
  }

  ObservableValue<String> note() {
    return likely.map(known -> known.map(EstimateViewModel::noteOn).orElse(""));
  }

  private static String noteOn(Estimate estimate) {
    return Messages.get(
        "composer.estimate",
        estimate.least().calls(),
        estimate.most().calls(),
        Words.dollars(estimate.cap()));
  }

  /** What the user should know before starting. */
  ObservableValue<List<String>> notes() {
    return likely.map(known -> known.map(Estimate::notes).orElse(List.of()));
  }

  ObservableValue<Boolean> mayReachCap() {
    return likely.map(known -> known.filter(Estimate::mayReachCap).isPresent());
  }

  /** Prices the problem under each preset. */
  void compare(Function<Preset, PanelRequest> requests) {
    comparing.fetch(
        () ->
            Arrays.stream(Preset.values())
                .collect(
                    Collectors.toMap(
                        preset -> preset, preset -> estimator.apply(requests.apply(preset)))),
        presets::set,
        _ -> presets.set(Map.of()));
  }

  ObservableValue<String> costOf(Preset preset) {
    return presets.map(all -> all.get(preset)).map(Estimate::cost).orElse("");
  }

  ObservableValue<String> modelsOf(Preset preset) {
    return presets.map(all -> all.get(preset)).map(EstimateViewModel::seating).orElse("");
  }

  /** Who would sit, as things are chosen now. */
  ObservableValue<String> models() {
    return likely.map(known -> known.map(EstimateViewModel::seating).orElse(""));
  }

  private static String seating(Estimate estimate) {
    String experts = String.join(", ", expertModels(estimate));
    String chair = Words.line(estimate.plan().chair().shortName());
    return experts.equals(chair)
        ? Messages.get("models.everySeat", chair)
        : Messages.get("models.seating", experts, chair);
  }

  private static List<String> expertModels(Estimate estimate) {
    return estimate.plan().seats().stream()
        .map(seat -> Words.line(seat.model().shortName()))
        .distinct()
        .toList();
  }

  /** The one model that every expert would be; empty if they differ. */
  ObservableValue<String> onlyModel() {
    return likely.map(
        known ->
            known
                .map(EstimateViewModel::expertModels)
                .filter(models -> models.size() == 1)
                .map(List::getFirst)
                .orElse(""));
  }
}
