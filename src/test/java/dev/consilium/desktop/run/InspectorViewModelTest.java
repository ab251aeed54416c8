package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.PanelRequest;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.testing.Replies;
import org.junit.jupiter.api.Test;

class InspectorViewModelTest extends WithRun {
  @Test
  void itPagesThroughTheRoundsAndListsWhatIsOpenFirst() {
    provider.on("vote", asked -> Replies.vote(asked, "OBJECT", "It locks the table."));
    PanelState ended = consilium().consult(PanelRequest.of("Shard?").rounds(2)).await();
    InspectorViewModel inspector = new InspectorViewModel();

    assertThat(inspector.update(ended).number()).isEqualTo(2);
    assertThat(inspector.worstFirst().getValue())
        .extracting(Finding::open)
        .startsWith(true)
        .endsWith(false);
    assertThat(inspector.findingCount().getValue())
        .matches("[1-9]\\d* open of " + ended.findings().all().size());
    inspector.showEarlier();
    assertThat(inspector.update(ended).number()).isEqualTo(1);
    assertThat(inspector.isAtLatestRound()).isFalse();
    inspector.showLater();
    assertThat(inspector.update(ended).number()).isEqualTo(2);
  }
}
