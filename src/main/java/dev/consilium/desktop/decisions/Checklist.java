package dev.consilium.desktop.decisions;

import dev.consilium.Decisions;
import dev.consilium.desktop.kit.Background;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.DecisionStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The decisions' assumptions that are still to check. One that is ticked keeps its place until the
 * page is left, so that the tick can be taken back. For the UI thread.
 */
public final class Checklist {
  public record Item(String run, String text) {}

  private final Decisions decisions;
  private final Background background;
  private final Map<Item, Boolean> ticks = new ConcurrentHashMap<>();
  private final Map<String, List<Item>> order = new HashMap<>();

  public Checklist(Decisions decisions, Background background) {
    this.decisions = decisions;
    this.background = background;
  }

  List<Item> of(Decision decision) {
    // Nothing rests any more on the guesses of a decision that has been replaced.
    if (decision.disposition().status() == DecisionStatus.SUPERSEDED) {
      return List.of();
    }
    String run = decision.entry().id();
    List<Item> unchecked =
        decision.entry().gist().unchecked().stream().map(text -> new Item(run, text)).toList();
    List<Item> items =
        Stream.concat(order.getOrDefault(run, List.of()).stream(), unchecked.stream())
            .distinct()
            .filter(item -> unchecked.contains(item) || ticks.containsKey(item))
            .toList();
    order.put(run, items);
    return items;
  }

  public boolean isTicked(Item item) {
    return ticks.getOrDefault(item, false);
  }

  /** A tick that cannot be stored is taken back, with a notice. {@code done} runs either way. */
  public void tick(Item item, boolean holds, Runnable done) {
    ticks.put(item, holds);
    background.fetch(
        () -> store(item, holds),
        _ -> done.run(),
        reason -> {
          ticks.put(item, !holds);
          background.notices().accept(reason);
          done.run();
        });
  }

  /** Two quick clicks may get here in either order, so each stores the later one. */
  private synchronized Decision store(Item item, boolean holds) {
    return decisions.check(item.run(), item.text(), ticks.getOrDefault(item, holds));
  }

  void forgetTicked() {
    ticks.clear();
    order.clear();
  }
}
