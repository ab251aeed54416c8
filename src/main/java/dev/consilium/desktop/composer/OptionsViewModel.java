package dev.consilium.desktop.composer;

import dev.consilium.PanelRequest;
import dev.consilium.RoomRequest;
import dev.consilium.Setup;
import dev.consilium.desktop.kit.Background;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.run.RunSpec;
import dev.consilium.seats.Preset;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The choices that go with a problem: who sits, for how long, and on which provider. */
public final class OptionsViewModel {
  /** The choices at one moment, safe to use off the UI thread. */
  record Chosen(
      @Nullable String experts,
      int rounds,
      String threshold,
      String provider,
      boolean team,
      ModelsViewModel.Chosen models) {
    Chosen with(Preset preset) {
      return new Chosen(experts, rounds, threshold, provider, team, ModelsViewModel.only(preset));
    }

    RoomRequest question(String text) {
      return provider.isEmpty() ? RoomRequest.of(text) : RoomRequest.of(text).provider(provider);
    }

    PanelRequest request(String problem) {
      PanelRequest request =
          models.apply(PanelRequest.of(problem).rounds(rounds).threshold(threshold).team(team));
      Optional.ofNullable(experts).ifPresent(request::experts);
      return provider.isEmpty() || team ? request : request.provider(provider);
    }
  }

  static final List<Integer> ROUNDS =
      IntStream.rangeClosed(1, PanelRequest.MOST_ROUNDS).boxed().toList();
  static final List<String> THRESHOLDS = List.of("60%", "70%", "80%", "90%", "100%");

  private final ExpertsViewModel experts;
  private final ProviderViewModel provider;
  private final ModelsViewModel models;
  private final BooleanProperty quick = new SimpleBooleanProperty();
  private final ObjectProperty<Integer> rounds = new SimpleObjectProperty<>(1);
  private final StringProperty threshold = new SimpleStringProperty("80%");
  private final ObservableValue<String> rules =
      Bindings.createStringBinding(
          () -> Words.count(rounds.get(), "round") + " · " + threshold.get(), rounds, threshold);
  private @Nullable RunSpec inherited;

  /** {@code catalog} is asked only off the UI thread. */
  public OptionsViewModel(Setup setup, Supplier<ExpertCatalog> catalog, Background background) {
    experts = new ExpertsViewModel(catalog, background);
    provider = new ProviderViewModel(setup, background);
    models = new ModelsViewModel(setup, background);
    // A model that was picked by name would keep the run where it is.
    Stream.<ObservableValue<?>>of(provider.chosen(), provider.team())
        .forEach(
            where -> where.subscribe((_, _) -> models.use(models.chosen().getValue().preset())));
    quick.subscribe(on -> provider.team().set(provider.team().get() && !on));
  }

  void onChange(Runnable listener) {
    Stream.<ObservableValue<?>>of(
            quick,
            experts.seated(),
            rounds,
            threshold,
            provider.chosen(),
            provider.team(),
            models.chosen())
        .forEach(choice -> choice.subscribe((_, _) -> listener.run()));
  }

  void refresh() {
    experts.refresh();
    provider.refresh();
  }

  /** Starts from a session's last run. */
  void follow(RunSpec last) {
    inherited = last;
    quick.set(false);
    experts.seat(panelOf(last));
    provider.follow(last.routing());
    models.use(Preset.BALANCED);
  }

  void followNone() {
    inherited = null;
    provider.followNone();
  }

  boolean follows(RunSpec last) {
    return last.equals(inherited);
  }

  private static List<Expert> panelOf(RunSpec run) {
    return run.seats().stream().map(Seat::expert).toList();
  }

  Chosen chosen() {
    boolean samePanel = inherited != null && panelOf(inherited).equals(experts.seated().getValue());
    return new Chosen(
        samePanel ? null : experts.selection(),
        rounds.get(),
        threshold.get(),
        provider.chosen().get(),
        provider.team().get(),
        models.chosen().getValue());
  }

  ExpertsViewModel experts() {
    return experts;
  }

  ModelsViewModel models() {
    return models;
  }

  ProviderViewModel provider() {
    return provider;
  }

  /** A quick consultation picks its own experts, and has no rounds and no team. */
  BooleanProperty quick() {
    return quick;
  }

  ObjectProperty<Integer> rounds() {
    return rounds;
  }

  StringProperty threshold() {
    return threshold;
  }

  ObservableValue<String> rules() {
    return rules;
  }
}
