package dev.consilium.calls;

import dev.consilium.models.Activity;
import dev.consilium.models.Charge;
import dev.consilium.models.ModelFailure;
import dev.consilium.support.InputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The loop of every consultation. Each call has a thread, and posts what happened to one conducting
 * thread, which stores it and only then starts whatever has become possible.
 */
public final class Conductor<K, E, S> {
  private static final Logger LOG = LoggerFactory.getLogger(Conductor.class);

  /**
   * Not virtual: on Java 25, virtual threads that wait for a class to be initialised hold their
   * carriers, and can starve the one that would free them.
   */
  private static final ThreadFactory THREADS =
      Thread.ofPlatform().name("consultation-", 1).daemon().factory();

  /** {@code done} is the call that this is the last word of. */
  private record Message<K, E>(
      List<E> events, Optional<K> done, Optional<Protocol.Ending> ending) {}

  private final Protocol<K, E, S> protocol;
  private final Journal<E, S> journal;
  private final BlockingQueue<Message<K, E>> inbox = new LinkedBlockingQueue<>();
  private final Map<K, Thread> calls = new LinkedHashMap<>();
  private final Activities<K> activities = new Activities<>();
  private final CompletableFuture<S> result = new CompletableFuture<>();
  private volatile S state;
  private volatile Optional<String> unsaved = Optional.empty();
  private Optional<Protocol.Ending> ending = Optional.empty();
  private boolean closed;

  private Conductor(Protocol<K, E, S> protocol, S state, Journal<E, S> journal) {
    this.protocol = protocol;
    this.state = state;
    this.journal = journal;
  }

  /** Goes on from {@code state}, which {@code journal} already has, and returns at once. */
  public static <K, E, S> Conductor<K, E, S> start(
      Protocol<K, E, S> protocol, S state, Journal<E, S> journal) {
    Conductor<K, E, S> conductor = new Conductor<>(protocol, state, journal);
    THREADS.newThread(conductor::conduct).start();
    return conductor;
  }

  public S state() {
    return state;
  }

  /** Why the latest events are held only in memory, if they are. */
  public Optional<String> unsaved() {
    return unsaved;
  }

  public Map<K, Activity> activity() {
    return activities.snapshot();
  }

  /** Completes, never exceptionally, with the last state. */
  public CompletableFuture<S> result() {
    return result.copy();
  }

  /** From any thread. False if it is too late for {@code events} to be stored. */
  public synchronized boolean post(List<E> events) {
    return !closed && inbox.add(new Message<>(events, Optional.empty(), Optional.empty()));
  }

  /** From any thread. The first reason to end is the one that counts. */
  public void end(Protocol.Ending why) {
    inbox.add(new Message<>(List.of(), Optional.empty(), Optional.of(why)));
  }

  private void conduct() {
    try {
      try {
        loop();
      } catch (RuntimeException | Error | InterruptedException e) {
        ending = Optional.of(broke(e));
      }
      synchronized (this) {
        closed = true;
      }
      Set<K> cutOff = cancelAll();
      commit(protocol.close(state, ending, cutOff));
    } catch (RuntimeException | Error | InterruptedException e) {
      var _ = broke(e);
    } finally {
      calls.keySet().forEach(activities::end);
      result.complete(state);
    }
  }

  private void loop() throws InterruptedException {
    Optional<Protocol.Deadline> deadline = protocol.deadline();
    long until =
        System.nanoTime()
            + deadline.map(Protocol.Deadline::after).orElse(Duration.ofDays(3650)).toNanos();
    while (ending.isEmpty() && !protocol.isOver(state)) {
      S inputs = state;
      protocol.next(inputs, Set.copyOf(calls.keySet())).stream()
          .filter(call -> !calls.containsKey(call))
          .forEach(call -> launch(call, inputs));
      if (calls.isEmpty()) {
        return;
      }
      Message<K, E> first = inbox.poll(until - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (first == null) {
        ending = deadline.map(Protocol.Deadline::ending);
      } else {
        receive(List.of(first));
      }
    }
  }

  private void launch(K call, S inputs) {
    Thread thread = THREADS.newThread(() -> perform(call, inputs));
    calls.put(call, thread);
    thread.start();
  }

  private void perform(K call, S inputs) {
    try {
      inbox.add(
          new Message<>(protocol.perform(call, inputs, this), Optional.of(call), Optional.empty()));
    } catch (ModelFailure failure) {
      Protocol.Setback<E> setback = protocol.failed(call, state, failure);
      inbox.add(new Message<>(setback.events(), Optional.of(call), setback.ending()));
    } catch (CancellationException _) {
      inbox.add(new Message<>(List.of(), Optional.of(call), Optional.empty()));
    } catch (InterruptedException _) {
      // The consultation is ending, and will say why.
    } catch (RuntimeException | Error e) {
      end(broke(e));
    }
  }

  private static Protocol.Ending broke(Throwable cause) {
    if (cause instanceof InputException) {
      return new Protocol.Ending(true, "" + cause.getMessage());
    }
    LOG.error("A consultation broke", cause);
    return new Protocol.Ending(true, "The consultation broke: " + cause);
  }

  /** Takes {@code first}, and whatever else has been posted meanwhile. */
  private void receive(List<Message<K, E>> first) {
    List<Message<K, E>> messages = new ArrayList<>(first);
    inbox.drainTo(messages);
    messages.forEach(message -> ending = ending.or(message::ending));
    List<K> done = messages.stream().flatMap(message -> message.done().stream()).toList();
    done.forEach(calls::remove);
    try {
      commit(messages.stream().flatMap(message -> message.events().stream()).toList());
    } finally {
      // Only now, so that a reply is always either streaming or stored.
      done.forEach(activities::end);
    }
  }

  /** Stores what the calls posted on their way out, and returns those that did not finish. */
  private Set<K> cancelAll() throws InterruptedException {
    calls.values().forEach(Thread::interrupt);
    for (Thread call : calls.values()) {
      call.join();
    }
    receive(List.of());
    return new LinkedHashSet<>(calls.keySet());
  }

  private void commit(List<E> landed) {
    List<E> events = new ArrayList<>();
    List<S> states = new ArrayList<>();
    S now = state;
    for (E event : landed) {
      now = protocol.after(now, event);
      events.add(event);
      states.add(now);
      for (E consequence : protocol.consequences(now, event)) {
        now = protocol.after(now, consequence);
        events.add(consequence);
        states.add(now);
      }
    }
    if (!events.isEmpty()) {
      unsaved = journal.append(events, now);
      state = now;
      IntStream.range(0, events.size()).forEach(i -> protocol.stored(events.get(i), states.get(i)));
    }
  }

  /** Keeps a call's activity current and posts its charges; {@code also} hears the rest. */
  public CallObserver observer(K call, CallObserver also) {
    return new CallObserver() {
      @Override
      public boolean isWanted() {
        return also.isWanted();
      }

      @Override
      public void attempting() {
        activities.begin(call);
        tell(also::attempting);
      }

      @Override
      public void text(String piece) {
        activities.append(call, piece);
        tell(() -> also.text(piece));
      }

      @Override
      public void thinking() {
        activities.think(call);
      }

      @Override
      public void retrying(ModelFailure cause, Duration delay) {
        activities.retry(call, cause.getMessage(), delay);
        tell(() -> also.retrying(cause, delay));
      }

      @Override
      public void charged(Charge charge) {
        inbox.add(
            new Message<>(
                List.of(protocol.charged(call, charge)), Optional.empty(), Optional.empty()));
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
