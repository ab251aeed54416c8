package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.PanelRequest;
import dev.consilium.panel.PanelState;
import dev.consilium.testing.Replies;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InspectorViewModelTest extends WithRun {
  @Test
  void itPagesThroughTheRoundsAndRepaintsOnlyForAChange() {
    provider.on("vote", asked -> Replies.vote(asked, "OBJECT", "It locks the table."));
    PanelState ended = consilium().consult(PanelRequest.of("Shard?").rounds(2)).await();
    InspectorViewModel inspector = new InspectorViewModel();

    assertThat(inspector.round(ended).number()).isEqualTo(2);
    inspector.showEarlier();
    assertThat(inspector.round(ended).number()).isEqualTo(1);
    assertThat(inspector.isAtLatestRound()).isFalse();
    inspector.showLater();
    assertThat(inspector.round(ended).number()).isEqualTo(2);

    assertThat(InspectorViewModel.findingCount(ended))
        .isEqualTo(ended.findings().objections().size() + " open");
    assertThat(inspector.takeIn(new RunSnapshot(ended, Map.of()))).isTrue();
    assertThat(inspector.takeIn(new RunSnapshot(ended, Map.of()))).isFalse();
  }
}
