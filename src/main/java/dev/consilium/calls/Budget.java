package dev.consilium.calls;

import dev.consilium.models.Bill;
import dev.consilium.models.Charge;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelSource;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Usage;
import dev.consilium.settings.Setting;
import dev.consilium.support.Fix;
import dev.consilium.support.Words;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One consultation's money. Each call first reserves the most that it can cost, and leaves what the
 * closing calls need, so that the cap holds and an answer can still be paid for.
 */
public final class Budget {
  /** About a third of a consultation's calls are in flight at its widest. */
  private static final int CALLS_PER_SHARE = 3;

  private static final int MOST_SHARES = 64;

  /** How long it waits for others to give back what they hold of the day's limit. */
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private static final long POLL_MILLIS = 100;

  private final double cap;
  private final Ledger ledger;
  private final ModelSource models;
  private final Habits habits;
  private final CacheWarmth warmth = new CacheWarmth();
  private final Sizing sizing;

  /** What the consultation was expected to have spent by its end. */
  private final double expected;

  private final Deque<Thread> queue = new ArrayDeque<>();
  private final Set<Reservation> inFlight = new HashSet<>();

  /** The calls that are in flight or have their reply, for which nothing need be held back. */
  private final Set<Object> covered = new HashSet<>();

  private double spent;
  private long lastGrant = System.nanoTime();

  public Budget(
      double cap,
      double alreadySpent,
      Bill likely,
      Ledger ledger,
      ModelSource models,
      Habits habits) {
    this.cap = cap;
    this.ledger = ledger;
    this.models = models;
    this.habits = habits;
    spent = alreadySpent;
    expected = alreadySpent + likely.counted();
    sizing =
        new Sizing(
            models, habits, warmth, Math.clamp(likely.calls() / CALLS_PER_SHARE, 1, MOST_SHARES));
  }

  CacheWarmth warmth() {
    return warmth;
  }

  /** Money set aside for one attempt. Closing it gives back what was not spent. */
  final class Reservation implements AutoCloseable {
    private final Planned call;
    private final ModelTraits traits;
    private final Sizing.Grant grant;
    private final String hold;
    private @Nullable Charge charge;
    private boolean delivered;

    private Reservation(Planned call, ModelTraits traits, Sizing.Grant grant, String hold) {
      this.call = call;
      this.traits = traits;
      this.grant = grant;
      this.hold = hold;
    }

    int outputLimit() {
      return grant.limit();
    }

    /** The charge shows what is known to be used, and counts what may have been. */
    Charge spend(Usage usage, long unseen, @Nullable Double reported) {
      if (reported != null) {
        charge = new Charge(call.model(), usage, reported, reported);
        return charge;
      }
      Charge known = Charge.of(call.model(), traits, usage);
      long habitual =
          usage.estimated()
              ? Math.min(
                  (long) habits.of(call.model(), traits).extraOutput(),
                  grant.limit() - usage.output())
              : 0;
      Usage most = usage.plus(Usage.guess(0, Math.max(unseen, habitual)));
      // Where the provider never reported, its count of the input is unknown too.
      boolean blind = usage.estimated() && most.output() >= grant.limit() && usage.cacheRead() == 0;
      double counted = Math.max(traits.capPrice().of(most), blind ? grant.dollars() : 0);
      charge = new Charge(call.model(), usage, known.cost(), counted);
      return charge;
    }

    /** A server that was taken for free has said otherwise. Later calls to it will reserve. */
    private void spentUnforeseen() {
      if (charge != null && charge.counted() > 0) {
        synchronized (Budget.this) {
          double cost = charge.counted();
          spent += cost;
          ledger.reserve(0).ifPresent(late -> ledger.settle(late, cost));
        }
      }
    }

    void delivered() {
      delivered = true;
    }

    /** Whether the reply filled a limit that was lowered to save money. */
    boolean wasTooLittle() {
      return grant.limit() < traits.outputLimit()
          && charge != null
          && (charge.usage().estimated() || charge.usage().output() >= 0.9 * grant.limit());
    }

    @Override
    public void close() {
      if (traits.isFree()) {
        spentUnforeseen();
        return;
      }
      if (charge != null && !charge.usage().estimated()) {
        habits.learn(call, charge.usage());
      }
      synchronized (Budget.this) {
        double cost = charge == null ? 0 : charge.counted();
        ledger.settle(hold, cost);
        spent += cost;
        if (charge != null) {
          sizing.observe(call, charge.usage());
        }
        if (!delivered) {
          covered.remove(call.name());
        }
        inFlight.remove(this);
        Budget.this.notifyAll();
      }
    }
  }

  /**
   * Calls are served in order of arrival. One that does not fit waits for those in flight, which
   * mostly cost less than they reserved, before it is given up.
   */
  synchronized Reservation reserve(Planned call, Supplier<List<Planned>> closing, int cutAt)
      throws InterruptedException {
    ModelTraits traits = models.traits(call.model());
    if (traits.isFree()) {
      return new Reservation(call, traits, new Sizing.Grant(traits.outputLimit(), 0), "");
    }
    queue.add(Thread.currentThread());
    try {
      while (!Thread.currentThread().equals(queue.peek())) {
        wait();
      }
      Reservation reservation = awaitRoom(call, traits, closing, cutAt);
      inFlight.add(reservation);
      covered.add(call.name());
      lastGrant = System.nanoTime();
      return reservation;
    } finally {
      queue.remove(Thread.currentThread());
      notifyAll();
    }
  }

  private Reservation awaitRoom(
      Planned call, ModelTraits traits, Supplier<List<Planned>> closing, int cutAt)
      throws InterruptedException {
    while (true) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      Ledger.Balance day = ledger.balance();
      double reserved = inFlight.stream().mapToDouble(each -> each.grant.dollars()).sum();
      double underCap = cap - spent - reserved;
      double room = Math.min(underCap, day.dollars());
      boolean othersMayYield =
          day.dollars() < underCap
              && day.heldByOthers() > 0
              && System.nanoTime() - lastGrant < PATIENCE.toNanos();
      boolean alone = inFlight.isEmpty() && !othersMayYield;
      double held = heldBack(call, closing.get(), spent + reserved + room);
      Optional<Sizing.Grant> grant = sizing.grant(call, cutAt, room, held, alone);
      Optional<String> hold = grant.flatMap(granted -> ledger.reserve(granted.dollars()));
      if (hold.isPresent()) {
        return new Reservation(call, traits, grant.orElseThrow(), hold.get());
      }
      if (alone && grant.isEmpty()) {
        throw refusal(call, traits, day.dollars() < underCap);
      }
      wait(POLL_MILLIS);
    }
  }

  /**
   * What the closing calls probably need. Half of what the estimate leaves of {@code total} is also
   * kept, as far as they could use it, in case they reason for longer than any call so far.
   */
  private double heldBack(Planned call, List<Planned> closing, double total) {
    List<Planned> later =
        closing.stream()
            .filter(each -> !each.name().equals(call.name()) && !covered.contains(each.name()))
            .toList();
    double likely = sizing.likelyNeed(later, call);
    double spare = call.vital() ? 0 : Math.max(0, total - expected - likely) / 2;
    return likely + Math.min(spare, sizing.furtherNeed(later));
  }

  /** The same words for every call that is given up, so that a report can list them as one. */
  private ModelFailure refusal(Planned call, ModelTraits traits, boolean daily) {
    String limit =
        daily
            ? "limit of " + ledger.limit()
            : Fix.COST_CAP_OF + Words.dollars(cap) + " (its own, or else " + Setting.MAX_COST + ")";
    String unknown =
        traits.price() == null ? ", with the unknown price counted as the dearest known" : "";
    return new ModelFailure(
        Fault.SPENDING_CAP,
        call.vital()
            ? "Stopped at the %s%s. Everything is kept: raise it and resume."
                .formatted(limit, unknown)
            : "Too little was left of the %s%s: raise it to go on.".formatted(limit, unknown));
  }
}
