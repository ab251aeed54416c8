package dev.consilium;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.report.JsonReport;
import dev.consilium.run.RunListener;
import dev.consilium.run.Status;
import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ConsiliumTest extends WithProvider {
  @Test
  void aStoredRunIsExactlyTheRunThatHappened() {
    provider.on(
        "vote",
        asked ->
            Replies.vote(asked, asked.solution().equals("A") ? "OBJECT" : "CONCERNS", "Not yet."));
    PanelState live;
    try (Consilium consilium = Consilium.open(environment)) {
      live = consilium.consult(PanelRequest.of("Shard?").rounds(2)).await();
    }
    try (Consilium reopened = Consilium.open(environment)) {
      PanelState stored = reopened.run(live.spec().id());
      assertThat(stored.replies()).containsExactlyEntriesOf(live.replies());
      assertThat(stored.elapsed()).isEqualTo(live.elapsed());
      assertThat(JsonReport.of(stored)).isEqualTo(JsonReport.of(live));
    }
  }

  @Test
  void aCallIsStoredBeforeAnythingBuildsOnIt() {
    try (Consilium consilium = Consilium.open(environment);
        Consilium onlooker = Consilium.open(environment)) {
      List<Boolean> stored = new CopyOnWriteArrayList<>();
      provider.on(
          "review",
          asked -> {
            PanelState seen = onlooker.run(onlooker.sessions().entries().getFirst().id());
            stored.add(
                (asked.reviewsFirstTake()
                        ? seen.deliberation().firstTake()
                        : Solutions.analysis(seen, asked.solution()))
                    .isPresent());
            return Replies.usual(asked);
          });
      consilium.consult(PanelRequest.of("Shard?")).await();

      assertThat(stored).hasSize(9).containsOnly(true);
    }
  }

  @Test
  void stopClosesEveryConnectionWhetherOrNotItHasBegunToStream() {
    provider.on(asked -> asked.is("analysis", "backend"), _ -> new Act.Hang());
    provider.on(asked -> asked.is("analysis", "database"), _ -> Act.end(Act.Ending.STALL));
    provider.on(
        asked -> asked.step().matches("draft|frame|review"), _ -> Act.end(Act.Ending.STALL));
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRun run = consilium.consult(PanelRequest.of("Shard?"));
      await().until(() -> provider.asked().size() == 7);
      run.stop();

      assertThat(run.await().status()).isEqualTo(Status.STOPPED);
      await().until(() -> provider.openConnections() == 0);
      assertThat(run.state().replies()).hasSize(1);
      assertThat(run.state().bill().calls()).as("cancelled calls are counted").isEqualTo(7);
    }
  }

  @Test
  void aFailingListenerDoesNotHarmTheRun() {
    try (Consilium consilium = Consilium.open(environment)) {
      RunListener broken =
          (_, _) -> {
            throw new IllegalStateException("listener bug");
          };
      assertThat(
              consilium
                  .consult(PanelRequest.of("Shard?").experts("essentials"), broken)
                  .await()
                  .status())
          .isEqualTo(Status.CONSENSUS);
    }
  }
}
