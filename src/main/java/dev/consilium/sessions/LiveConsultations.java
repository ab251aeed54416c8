package dev.consilium.sessions;

import dev.consilium.run.Live;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The runs and exchanges that this process has going. */
public final class LiveConsultations {
  private final Map<String, Live<?>> live = new ConcurrentHashMap<>();

  public <L extends Live<?>> L track(String id, L started) {
    live.put(id, started);
    var _ = started.result().thenRun(() -> live.remove(id, started));
    return started;
  }

  public <L> Optional<L> find(String id, Class<L> type) {
    return Optional.ofNullable(live.get(id)).filter(type::isInstance).map(type::cast);
  }

  public boolean isBusy() {
    return !live.isEmpty();
  }

  /** Waits until everything is stored. */
  public void stopAll() {
    List<Live<?>> running = List.copyOf(live.values());
    running.forEach(Live::stop);
    running.forEach(Live::await);
  }
}
