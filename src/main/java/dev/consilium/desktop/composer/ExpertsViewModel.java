package dev.consilium.desktop.composer;

import static java.util.stream.Collectors.joining;

import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Who is seated, and the experts and sets to choose from. */
final class ExpertsViewModel {
  private final Supplier<ExpertCatalog> source;
  private final Background background;
  private final Latest<ExpertCatalog> loading = new Latest<>();
  private final ObjectProperty<ExpertCatalog> catalog =
      new SimpleObjectProperty<>(ExpertCatalog.builtIn());
  private final ObjectProperty<List<Expert>> seated =
      new SimpleObjectProperty<>(ExpertCatalog.builtIn().select(ExpertCatalog.DEFAULT_SET));

  /** It offers the built-in experts until {@code source} has answered, off the UI thread. */
  ExpertsViewModel(Supplier<ExpertCatalog> source, Background background) {
    this.source = source;
    this.background = background;
    refresh();
  }

  void refresh() {
    loading.fetch(source::get, this::keep, background.notices());
  }

  /** An open picker is redrawn only for a real change. */
  private void keep(ExpertCatalog read) {
    ExpertCatalog known = catalog.get();
    if (!read.experts().equals(known.experts()) || !read.sets().equals(known.sets())) {
      catalog.set(read);
    }
  }

  ObservableValue<ExpertCatalog> catalog() {
    return catalog;
  }

  ObservableValue<List<Expert>> seated() {
    return seated;
  }

  boolean isSeated(Expert expert) {
    return seated.get().stream().anyMatch(each -> each.id().equals(expert.id()));
  }

  void seat(List<Expert> panel) {
    seated.set(List.copyOf(panel));
  }

  void seatSet(String name) {
    seat(catalog.get().select(name));
  }

  /** Seats or unseats one expert. The panel is then in the catalog's order. */
  void toggle(Expert expert) {
    seat(
        catalog.get().experts().stream()
            .filter(each -> isSeated(each) != each.id().equals(expert.id()))
            .toList());
  }

  /** In the form that a request takes. The comma keeps one expert from reading as a set. */
  String selection() {
    return seated.get().stream().map(expert -> expert.id() + ",").collect(joining());
  }

  /** Reads the experts' files, so it is not for the UI thread. */
  List<Expert> suggest(String problem) {
    return source.get().suggest(problem);
  }

  static String names(List<Expert> panel) {
    return panel.stream().map(Expert::label).collect(joining(", "));
  }
}
