package dev.consilium.desktop.composer;

import dev.consilium.PanelRequest;
import dev.consilium.Setup;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.models.ModelRef;
import dev.consilium.seats.Preset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** The models for one run: a preset, and any that are picked by name over it. */
final class ModelsViewModel {
  /** The choices at one moment, safe to use off the UI thread. */
  record Chosen(Preset preset, @Nullable ModelRef experts, @Nullable ModelRef chair) {
    PanelRequest apply(PanelRequest request) {
      Optional.ofNullable(experts).ifPresent(request::model);
      Optional.ofNullable(chair).ifPresent(request::chairModel);
      return request.preset(preset);
    }
  }

  private final Setup setup;
  private final Background background;
  private final Latest<List<ModelRef>> loading = new Latest<>();
  private final ObjectProperty<Chosen> chosen = new SimpleObjectProperty<>(only(Preset.BALANCED));
  private final ObjectProperty<List<ModelRef>> offered = new SimpleObjectProperty<>(List.of());
  private final StringProperty search = new SimpleStringProperty("");
  private final BooleanProperty forChair = new SimpleBooleanProperty();
  private final ObservableValue<List<ModelRef>> matches =
      Bindings.createObjectBinding(this::match, offered, search);

  ModelsViewModel(Setup setup, Background background) {
    this.setup = setup;
    this.background = background;
  }

  static Chosen only(Preset preset) {
    return new Chosen(preset, null, null);
  }

  static String name(Preset preset) {
    return switch (preset) {
      case FAST -> Messages.get("models.fast");
      case BALANCED -> Messages.get("models.balanced");
      case BEST -> Messages.get("models.best");
    };
  }

  /** Asks each connection for its list, so it waits until the user looks. */
  void load() {
    loading.fetch(setup::offered, offered::set, background.notices());
  }

  private List<ModelRef> match() {
    String[] words = StringUtils.split(search.get());
    return offered.get().stream()
        .filter(
            model ->
                Arrays.stream(words).allMatch(word -> Strings.CI.contains(model.toString(), word)))
        .toList();
  }

  void use(Preset preset) {
    chosen.set(only(preset));
  }

  /** For the experts or the chair, whichever the list is turned to. */
  void pick(ModelRef model) {
    Chosen now = chosen.get();
    chosen.set(
        forChair.get()
            ? new Chosen(now.preset(), now.experts(), model)
            : new Chosen(now.preset(), model, now.chair()));
  }

  ObservableValue<Chosen> chosen() {
    return chosen;
  }

  ObservableValue<String> label() {
    return chosen.map(
        now -> now.equals(only(now.preset())) ? name(now.preset()) : Messages.get("models.custom"));
  }

  StringProperty search() {
    return search;
  }

  BooleanProperty forChair() {
    return forChair;
  }

  ObservableValue<List<ModelRef>> matches() {
    return matches;
  }
}
