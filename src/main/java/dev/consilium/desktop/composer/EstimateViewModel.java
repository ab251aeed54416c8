package dev.consilium.desktop.composer;

import dev.consilium.Estimate;
import dev.consilium.PanelRequest;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.support.Words;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** What the problem being written would cost. Its texts are empty while that is not known. */
final class EstimateViewModel {
  private final Function<PanelRequest, Estimate> estimator;
  private final Latest<Optional<Estimate>> loading = new Latest<>();
  private final ObjectProperty<Optional<Estimate>> likely =
      new SimpleObjectProperty<>(Optional.empty());

  EstimateViewModel(Function<PanelRequest, Estimate> estimator) {
    this.estimator = estimator;
  }

  /** A request that is refused has no estimate. The reason is given if it is sent. */
  void update(Supplier<PanelRequest> request) {
    show(() -> Optional.of(estimator.apply(request.get())));
  }

  /** It also drops an estimate that is on its way. */
  void clear() {
    show(Optional::empty);
  }

  private void show(Callable<Optional<Estimate>> work) {
    loading.fetch(work, likely::set, _ -> likely.set(Optional.empty()));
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

  ObservableValue<Boolean> mayReachCap() {
    return likely.map(known -> known.filter(Estimate::mayReachCap).isPresent());
  }
}
