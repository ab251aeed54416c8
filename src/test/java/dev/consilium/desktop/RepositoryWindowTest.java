package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.repository.StandingContext;
import dev.consilium.testing.Checkout;
import javafx.scene.control.ButtonBase;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class RepositoryWindowTest extends WithWindow {
  @Test
  void aDroppedBranchIsReviewedWithItsCitedLinesAndAllThatWasSentAClickAway() throws Exception {
    Checkout shop = Shop.in(files);
    Shop.research(provider);
    openWindow();
    drop(shop.root());
    untilShown("3 files, sent whole");
    fire("#editContext");
    enter("#context", "Refunds must never be paid twice.");
    fire("#save");
    until(() -> !has(".sheet-card"));
    assertThat(StandingContext.of(shop.root())).hasContent("Refunds must never be paid twice.");

    press("#change", "A branch against its base…");
    fire("#confirm");
    untilShown("1 changed");
    fire("#submit");
    untilAnswered();
    press("refunds.py:62-63");
    untilShown("shop at commit " + shop.output("rev-parse", "--short=10", "HEAD"));
    until(() -> has(".list-cell:cited"));
    robot.type(KeyCode.ESCAPE);
    fire("#showSent");
    untilShown("The change, main...retry-more");
  }

  /** Quicker than moving the pointer there. */
  private void fire(String query) {
    until(() -> has(query));
    robot.interact(() -> robot.lookup(query).<ButtonBase>query().fire());
  }
}
