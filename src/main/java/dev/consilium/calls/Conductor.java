package dev.consilium.calls;

import dev.consilium.models.Charge;
import dev.consilium.models.ModelFailure;
import dev.consilium.run.Activity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The loop that both protocols share. Each call has a virtual thread and posts what happened to one
 * conducting thread, which stores it and only then starts whatever has become possible.
 *
 * @param <K> what names a call
 * @param <E> the events that calls post
 */
public final class Conductor<K, E> {
  private static final Logger LOG = LoggerFactory.getLogger(Conductor.class);

  private final BlockingQueue<E> inbox = new LinkedBlockingQueue<>();
  private final Map<K, Thread> calls = new LinkedHashMap<>();
  private final Activities<K> activities = new Activities<>();

  /** From any thread. */
  public void post(E event) {
    inbox.add(event);
  }

  /** Everything posted, waiting up to {@code patience} for the first. */
  public List<E> take(Duration patience) throws InterruptedException {
    List<E> events = new ArrayList<>();
    Optional.ofNullable(inbox.poll(patience.toMillis(), TimeUnit.MILLISECONDS))
        .ifPresent(events::add);
    inbox.drainTo(events);
    return events;
  }

  /** Does nothing if the call is already under way. */
  public void launch(K call, Runnable work) {
    calls.computeIfAbsent(call, _ -> Thread.ofVirtual().name("model-call").start(work));
  }

  /** Call once what it posted last is stored. */
  public void retire(K call) {
    calls.remove(call);
    activities.end(call);
  }

  public Set<K> underWay() {
    return new LinkedHashSet<>(calls.keySet());
  }

  /** Interrupts every call, and returns what they posted on their way out. */
  public List<E> cancelAll() throws InterruptedException {
    calls.values().forEach(Thread::interrupt);
    for (Thread call : calls.values()) {
      call.join();
    }
    return take(Duration.ZERO);
  }

  /** Interrupts and forgets every call. */
  public void close() {
    calls.values().forEach(Thread::interrupt);
    underWay().forEach(this::retire);
  }

  /** From any thread. */
  public Map<K, Activity> activity() {
    return activities.snapshot();
  }

  /** Keeps a call's activity current and posts its charges; {@code also} hears the rest. */
  public CallObserver observer(K call, Function<Charge, E> charged, CallObserver also) {
    return new CallObserver() {
      @Override
      public void attempting() {
        activities.begin(call);
      }

      @Override
      public void text(String piece) {
        activities.append(call, piece);
        tell(() -> also.text(piece));
      }

      @Override
      public void retrying(ModelFailure cause, Duration delay) {
        activities.retry(call, cause.getMessage(), delay);
        tell(() -> also.retrying(cause, delay));
      }

      @Override
      public void charged(Charge charge) {
        post(charged.apply(charge));
      }
    };
  }

  /** A failing listener must not take the consultation down with it. */
  public static void tell(Runnable notification) {
    try {
      notification.run();
    } catch (RuntimeException e) {
      LOG.warn("A listener failed", e);
    }
  }
}
