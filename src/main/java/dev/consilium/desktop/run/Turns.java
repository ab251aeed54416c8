package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Scroller;
import dev.consilium.desktop.kit.Slot;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's runs as the rows of a thread. Each is read and built only when it comes near. */
final class Turns {
  private static final double LIKELY_HEIGHT = 1400;

  private final Scroller page;
  private final RunPages pages;
  private final BiFunction<PanelState, @Nullable PanelRun, TurnView> maker;
  private final Predicate<TurnView> isInUse;
  private final Map<String, Slot<TurnView>> slots = new LinkedHashMap<>();
  private boolean disposed;

  private record Read(PanelState state, @Nullable PanelRun live) {}

  Turns(
      Scroller page,
      RunPages pages,
      BiFunction<PanelState, @Nullable PanelRun, TurnView> maker,
      Predicate<TurnView> isInUse) {
    this.page = page;
    this.pages = pages;
    this.maker = maker;
    this.isInUse = isInUse;
  }

  /** A session only ever grows at its end. */
  void list(List<String> ids) {
    ids.forEach(this::slot);
  }

  private Slot<TurnView> slot(String id) {
    return slots.computeIfAbsent(
        id,
        _ -> {
          Slot<TurnView> slot = new Slot<>(LIKELY_HEIGHT, place -> read(id, place), this::release);
          page.rows().add(slot);
          return slot;
        });
  }

  private void read(String id, Slot<TurnView> slot) {
    pages
        .background()
        .fetch(
            () ->
                pages
                    .runs()
                    .live(id)
                    .map(live -> new Read(live.state(), live))
                    .or(() -> pages.runs().find(id).map(state -> new Read(state, null))),
            found ->
                found
                    .filter(_ -> !disposed && slot.view().isEmpty())
                    .ifPresent(run -> slot.fill(maker.apply(run.state(), run.live()))));
  }

  private boolean release(TurnView view) {
    if (isInUse.test(view)) {
      return false;
    }
    view.dispose();
    return true;
  }

  /** Brings a run into view, as it is now. */
  TurnView show(PanelState state, @Nullable PanelRun live) {
    Slot<TurnView> slot = slot(state.spec().id());
    Optional<TurnView> built = slot.view();
    if (built.isPresent()) {
      built.get().follow(state, live);
      return built.get();
    }
    TurnView view = maker.apply(state, live);
    slot.fill(view);
    view.reveal();
    return view;
  }

  List<String> ids() {
    return List.copyOf(slots.keySet());
  }

  Stream<TurnView> built() {
    return slots.values().stream().flatMap(slot -> slot.view().stream());
  }

  /** The one that fills most of the viewport. */
  Optional<TurnView> inView() {
    return built()
        .filter(view -> page.inView(view) > 0)
        .max(Comparator.comparingDouble(page::inView));
  }

  void dispose() {
    disposed = true;
    built().forEach(TurnView::dispose);
  }
}
