package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.desktop.run.FindingsViewModel.Grouping;
import dev.consilium.desktop.run.FindingsViewModel.Heading;
import dev.consilium.desktop.run.FindingsViewModel.Row;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Severity;
import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FindingsViewModelTest extends WithRun {
  private static List<Row> rows(FindingsViewModel findings) {
    return findings.items().getValue().stream()
        .filter(Row.class::isInstance)
        .map(Row.class::cast)
        .toList();
  }

  private static List<String> headings(FindingsViewModel findings) {
    return findings.items().getValue().stream()
        .filter(Heading.class::isInstance)
        .map(Heading.class::cast)
        .map(heading -> heading.title() + ": " + heading.count())
        .toList();
  }

  /** Nine minor findings that are settled, and Database's objection to Backend, which is not. */
  private FindingsViewModel withAnObjection() {
    provider.on(
        asked -> asked.is("vote", "database") && asked.solution().equals("A"),
        asked -> Act.say(Replies.vote(asked, "OBJECT", "It **locks** the table.")));
    return new FindingsViewModel(openEnded());
  }

  @Test
  void filtersCombineAndSayWhatTheyHide() {
    FindingsViewModel findings = withAnObjection();
    assertThat(rows(findings)).extracting(Row::isOpen).containsExactly(true, false);
    assertThat(findings.hidden().getValue()).isEmpty();

    findings.openOnly.set(true);
    assertThat(rows(findings)).extracting(findings::plain).containsExactly("It locks the table.");
    assertThat(findings.hidden().getValue()).isEqualTo("1 of 10 findings");
    findings.severity.set(Optional.of(Severity.MINOR));
    assertThat(findings.items().getValue()).isEmpty();

    findings.clearFilters();
    findings.expert.set(Optional.of("C"));
    assertThat(findings.hidden().getValue())
        .as("three by it, two on it")
        .isEqualTo("5 of 10 findings");

    findings.clearFilters();
    for (String words : List.of(" TABLE  locks", "f10")) {
      findings.words.set(words);
      assertThat(rows(findings)).extracting(Row::parties).containsExactly("Database → Backend");
    }
    findings.words.set("locks (rollback");
    assertThat(rows(findings)).isEmpty();
  }

  @Test
  void everyGroupingHoldsEveryFinding() {
    FindingsViewModel findings = withAnObjection();
    assertThat(headings(findings)).containsExactly("Still open: 1 finding", "Closed: 9 findings");
    findings.grouping.set(Grouping.SEVERITY);
    assertThat(headings(findings)).containsExactly("Blocking: 1 finding", "Minor: 9 findings");
    findings.grouping.set(Grouping.SOLUTION);
    assertThat(headings(findings))
        .containsExactly(
            "On the first take: 3 findings",
            "On Backend: 3 findings, 1 open",
            "On Database: 2 findings",
            "On Infrastructure: 2 findings");
    findings.grouping.set(Grouping.RAISER);
    assertThat(headings(findings))
        .containsExactly(
            "Raised by Backend: 3 findings",
            "Raised by Database: 4 findings, 1 open",
            "Raised by Infrastructure: 3 findings");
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

    assertThat(rows(new FindingsViewModel(ended)))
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
