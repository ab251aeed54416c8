package dev.consilium.calls;

import dev.consilium.models.Charge;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Usage;
import dev.consilium.support.LimitException;
import dev.consilium.support.Words;
import org.jspecify.annotations.Nullable;

/**
 * One consultation's cap. A call reserves its likely cost first, so that calls in parallel cannot
 * together pass a cap that each alone would respect.
 */
public final class Budget {
  /** Allows for reasoning, until real replies have shown how long they run. */
  private static final double FIRST_HEADROOM = 2;

  private final double cap;
  private final Ledger ledger;
  private double spent;
  private double reserved;
  private int inFlight;
  private double headroom = FIRST_HEADROOM;

  public Budget(double cap, double alreadySpent, Ledger ledger) {
    this.cap = cap;
    this.spent = alreadySpent;
    this.ledger = ledger;
  }

  /** Money set aside for one attempt. Closing it gives back what was not spent. */
  final class Reservation implements AutoCloseable {
    private final double amount;
    private final long entry;
    private final int likelyOutput;
    private @Nullable Charge charge;

    private Reservation(double amount, long entry, int likelyOutput) {
      this.amount = amount;
      this.entry = entry;
      this.likelyOutput = likelyOutput;
    }

    void spend(Charge used) {
      charge = used;
    }

    @Override
    public void close() {
      double cost = charge == null ? 0 : charge.counted();
      synchronized (Budget.this) {
        if (amount > 0) {
          ledger.settle(entry, cost);
        }
        if (charge != null) {
          headroom = Math.max(headroom, (double) charge.usage().output() / likelyOutput);
        }
        spent += cost;
        reserved -= amount;
        inFlight--;
        Budget.this.notifyAll();
      }
    }
  }

  /** Waits for calls in flight, which may cost less than they reserved, before it gives up. */
  synchronized Reservation reserve(ModelTraits traits, int input, int cached, int likelyOutput)
      throws InterruptedException {
    while (true) {
      long output = Math.min(traits.outputLimit(), Math.round(likelyOutput * headroom));
      double amount =
          traits.capPrice().of(new Usage(input, cached, input - cached, output, 0, true));
      String refusal;
      try {
        if (amount == 0 || spent + reserved + amount <= cap) {
          long entry = amount == 0 ? 0 : ledger.reserve(amount);
          reserved += amount;
          inFlight++;
          return new Reservation(amount, entry, likelyOutput);
        }
        refusal =
            "Stopped at the cost cap: %s is spent, and the next call could pass %s%s. Everything is kept: raise the cap (--max-cost, or else CONSULT_MAX_COST) and go on."
                .formatted(
                    Words.dollars(spent),
                    Words.dollars(cap),
                    traits.price() == null
                        ? " if its unknown price is the provider's dearest"
                        : "");
      } catch (LimitException e) {
        refusal = e.getMessage() + " Everything is kept, and can be resumed.";
      }
      if (inFlight == 0) {
        throw new ModelFailure(Fault.SPENDING_CAP, refusal);
      }
      wait();
    }
  }
}
