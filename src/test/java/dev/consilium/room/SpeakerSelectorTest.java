package dev.consilium.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.support.Resources;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The questions were written after the tags, and the expected experts are model-labelled. */
class SpeakerSelectorTest {
  private static final List<Expert> EXPERTS = ExpertCatalog.builtIn().experts();

  private static List<String> woken(String question) {
    return SpeakerSelector.opening(question, EXPERTS).woken().stream()
        .map(RoomEvent.Woken::expert)
        .toList();
  }

  @Test
  void wakesTheExpectedExpertForAtLeast27Of30() {
    List<String> cases =
        Resources.text(SpeakerSelectorTest.class, "questions.tsv").lines().toList();
    List<String> missed =
        cases.stream()
            .filter(line -> !woken(line.split("\t", 2)[1]).contains(line.split("\t", 2)[0]))
            .toList();
    long first =
        cases.stream()
            .filter(line -> woken(line.split("\t", 2)[1]).getFirst().equals(line.split("\t", 2)[0]))
            .count();
    double crowd =
        cases.stream()
            .mapToInt(line -> woken(line.split("\t", 2)[1]).size())
            .average()
            .orElseThrow();
    System.out.printf(
        "The gate: %d of 30 woken, %d ranked first, %.1f woken a question%n",
        30 - missed.size(), first, crowd);

    assertThat(cases).hasSize(30);
    assertThat(missed).hasSizeLessThanOrEqualTo(3);
    assertThat(crowd).as("waking everyone would prove nothing").isLessThan(2.5);
  }

  @Test
  void autovacuumWakesTheDatabaseExpertAlone() {
    assertThat(woken("What breaks if we disable autovacuum?")).containsExactly("database_expert");
  }

  @Test
  void onlyARealExpertOutsideCodeIsMentioned() {
    assertThat(woken("@Security, and @agents/ml_expert: is autovacuum safe?"))
        .containsExactly("security_expert", "ml_expert");
    assertThat(
            woken(
                "Does @Transactional or `@Data` at ops@cloud.example affect autovacuum? @everyone"))
        .doesNotContain("data_expert", "frontend_expert");
  }

  @Test
  void whenNobodyMatchesTheBestTwoAreWoken() {
    assertThat(woken("Tabs or spaces?")).hasSize(2);
  }
}
