package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.report.ReviewMark;
import dev.consilium.run.CallKey;
import dev.consilium.testing.Replies;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewsTest extends WithRun {
  private static Reviews of(PanelState run) {
    return Reviews.of(new RunSnapshot(run, Map.of()), run.deliberation().lastRound());
  }

  @Test
  void aBlockingReviewIsLoudOnlyUntilItIsSettled() {
    provider.on("review", _ -> Replies.review("blocking", "It locks the table."));
    Runnable go = holdAfterReviews();
    PanelRun live = start();
    untilReviewed();
    PanelState reviewed = live.state();
    go.run();
    PanelState ended = live.await();

    assertThat(of(reviewed).summary()).isEqualTo("6 blocking open");
    assertThat(of(reviewed).all().getFirst().describe(reviewed))
        .isEqualTo("Backend's review of Database: blocking open (1 of 1 finding)");
    assertThat(of(ended).summary()).isEqualTo("6 settled");
    assertThat(of(ended).progress()).isEqualTo("6 of 6");
    assertThat(of(ended).legible().all()).hasSize(6);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0, 0, ''",
    "1, 4, 7, '1 blocking open, 4 major open, 7 minor open'",
    "1, 4, 8, '1 blocking open, 4 major open'",
    "2, 30, 1, 2 blocking open",
    "20, 1, 0, 20 blocking open"
  })
  void ofNinetyOnlyWhatIsOpenAndFitsIsAnArrow(int blocking, int major, int minor, String drawn) {
    List<ReviewMark> marks = new ArrayList<>(Collections.nCopies(blocking, ReviewMark.BLOCKING));
    marks.addAll(Collections.nCopies(major, ReviewMark.MAJOR));
    marks.addAll(Collections.nCopies(minor, ReviewMark.MINOR));
    marks.addAll(Collections.nCopies(90 - marks.size(), ReviewMark.SETTLED));
    CallKey call = new CallKey(1, 1, "review", "A", "B", 1);

    Reviews crowd =
        new Reviews(marks.stream().map(mark -> new Reviews.Review(call, mark)).toList());

    assertThat(crowd.legible().summary()).isEqualTo(drawn);
  }
}
