package dev.consilium.experts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExpertCatalogTest {
  private final ExpertCatalog catalog = ExpertCatalog.builtIn();

  @Test
  void hasTenExpertsWithTheirOwnLookAndEightSets() {
    assertThat(catalog.experts()).hasSize(10).extracting(Expert::colour).doesNotHaveDuplicates();
    assertThat(catalog.experts()).extracting(Expert::icon).doesNotHaveDuplicates();
    assertThat(catalog.sets()).hasSize(8);
    assertThat(catalog.select("ai-system"))
        .extracting(Expert::id)
        .containsExactly("ml_expert", "backend_expert", "data_expert", "infrastructure_expert");
  }

  @Test
  void namesAreForgiving() {
    assertThat(
            catalog.select(
                " Database, database-expert ,DATABASE_EXPERT, Software Architect,cloud,"))
        .extracting(Expert::id)
        .containsExactly("database_expert", "software_architect", "cloud_engineer");
  }

  @Test
  void performanceIsASetAloneAndAnExpertInAList() {
    assertThat(catalog.select("performance")).hasSize(3);
    assertThat(catalog.select("performance,security")).hasSize(2);
  }
}
