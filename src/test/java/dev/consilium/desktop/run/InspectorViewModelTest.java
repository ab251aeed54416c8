package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.PanelRequest;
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
        .extracting(InspectorViewModel.Row::isOpen)
        .startsWith(true)
        .endsWith(false);
    assertThat(inspector.findingCount().getValue()).isEqualTo("1 open of 2 points");
    inspector.showEarlier();
    assertThat(inspector.update(ended).number()).isEqualTo(1);
    assertThat(inspector.isAtLatestRound()).isFalse();
    inspector.showLater();
    assertThat(inspector.update(ended).number()).isEqualTo(2);
  }

  @Test
  void repeatsOfAFindingAreOnePointThatKeepsAllTheirWords() {
    provider.on(
        "review", asked -> Replies.review("major", "No rollback, says " + asked.expert() + "."));
    provider.on(
        "notes",
        asked -> {
          ObjectNode notes = Replies.notes(asked);
          asked
              .findingIds()
              .forEach(
                  notes
                          .withArrayProperty("points")
                          .addObject()
                          .put("title", "No way back")
                          .put("left_out", "")
                          .putArray("findings")
                      ::add);
          return Replies.json(notes);
        });
    PanelState ended = openEnded();
    InspectorViewModel inspector = new InspectorViewModel();
    inspector.update(ended);

    assertThat(inspector.worstFirst().getValue())
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.text()).isEqualTo("No way back");
              assertThat(Detail.of(ended, row.point()).title())
                  .isEqualTo("One point, raised 9 times · major");
              assertThat(Detail.of(ended, row.point()).markdown())
                  .contains(
                      "says backend_expert", "says database_expert", "says infrastructure_expert");
            });
  }
}
