package dev.consilium.desktop.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.repository.Repositories;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BranchesViewModelTest {
  @ParameterizedTest
  @CsvSource({
    "fix,a fix main,,main...fix",
    "main,fix main,,main...fix",
    "'',a b,,a...b",
    "b,a b,,a...b",
    "fix,a fix main,fix...a,fix...a",
    "fix,fix main,gone...HEAD,main...fix"
  })
  void itStartsFromTheLikeliestPair(String current, String all, String chosen, String range) {
    BranchesViewModel branches =
        new BranchesViewModel(new Repositories.Branches(current, List.of(all.split(" "))), chosen);
    assertThat(branches.range()).isEqualTo(range);
    assertThat(branches.isPair.get()).isTrue();
  }

  @Test
  void oneBranchIsNoPair() {
    assertThat(
            new BranchesViewModel(new Repositories.Branches("main", List.of("main")), null)
                .isPair.get())
        .isFalse();
  }
}
