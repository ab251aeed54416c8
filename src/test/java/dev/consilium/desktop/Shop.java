package dev.consilium.desktop;

import static java.util.stream.Collectors.joining;

import dev.consilium.testing.Asked;
import dev.consilium.testing.Checkout;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Replies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** A made-up repository with a branch that changes its refunds, and a panel that looks into it. */
public final class Shop {
  public static final String REFUNDS = "services/payments/src/shop/payments/refunds.py";
  public static final String CITATION =
      "[" + REFUNDS + ":62-63: \"ledger.debit(order.account, amount)\"]";

  private static final String REFUND =
      """
      def refund(order, amount):
          ledger.debit(order.account, amount)
          gateway.send(order.id, amount, retries=3)
          order.mark_refunded()
      """;

  private Shop() {}

  /** {@code refund} is at line 61 of 123. */
  private static String refunds(String refund) {
    return helpers(0) + refund + helpers(20).stripTrailing() + "\n";
  }

  private static String helpers(int first) {
    return IntStream.range(first, first + 20)
        .mapToObj(
            n -> "def rate_%d(order):\n    return order.total * RATES[%d]\n\n".formatted(n, n))
        .collect(joining());
  }

  /** It is small enough to be sent whole, and has {@code retry-more} checked out. */
  public static Checkout in(Path folder) throws IOException {
    return filled(Checkout.at(folder.resolve("shop")));
  }

  public static Checkout largeIn(Path folder) throws IOException {
    return filled(Checkout.at(folder.resolve("shop")).large());
  }

  private static Checkout filled(Checkout empty) throws IOException {
    return empty
        .write(REFUNDS, refunds(REFUND))
        .write(
            "services/payments/src/shop/payments/gateway.py",
            "def send(order_id, amount, retries):\n    post(order_id, amount)\n")
        .write("services/orders/cancel.py", "def cancel(order):\n    refund(order, order.total)\n")
        .commit()
        .git("checkout", "-q", "-b", "retry-more")
        .write(REFUNDS, refunds(REFUND.replace("retries=3", "retries=9")))
        .commit();
  }

  /** Everyone looks once, and the first take and the answer cite what was read. */
  public static void research(FakeProvider provider) {
    provider.on(
        "research",
        asked ->
            isFirstLook(asked)
                ? Replies.requesting(
                    "read " + REFUNDS + " 55 70",
                    "read " + REFUNDS + " 100 104",
                    "search refund(",
                    "list services",
                    "read ledger.py")
                : Replies.requesting());
    String answer =
        "**Do not retry blindly.** The ledger is debited before the gateway is called "
            + CITATION
            + ", so a retry can pay twice. Nothing guards it [services/payments/src/shop/payments/idempotency.py:4: \"seen_keys\"].";
    provider.on("draft", _ -> answer);
    provider.on("synthesis", _ -> answer);
  }

  public static boolean isFirstLook(Asked asked) {
    return asked.step().equals("research") && !asked.task().contains("ledger.py");
  }
}
