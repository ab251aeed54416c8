package dev.consilium;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.embedded.LocalModels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** Enforces the picture in {@code docs/architecture.md}, which it reads. */
class ArchitectureTest {
  private static final String ROOT = "dev.consilium";
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);
  private static final String[] FRONT_ENDS = {
    ROOT + ".desktop..", ROOT + ".cli..", ROOT + ".mcp.."
  };

  /** The names in each row of the picture, from the top. */
  private static List<List<String>> picture() throws IOException {
    return StringUtils.substringBetween(
            Files.readString(Path.of("docs/architecture.md")), "```text\n", "```")
        .lines()
        .map(row -> List.of(StringUtils.split(StringUtils.substringBefore(row, "|"))))
        .toList();
  }

  private static String packageOf(String name) {
    return switch (name) {
      case "Consilium" -> ROOT;
      case "desktop" -> ROOT + ".desktop..";
      default -> ROOT + "." + StringUtils.stripEnd(name, "*");
    };
  }

  @Test
  void everyPackageIsInThePictureAndUsesOnlyTheRowsBelowIt() throws IOException {
    Architectures.LayeredArchitecture layers =
        Architectures.layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture();
    List<String> below = new ArrayList<>();
    for (List<String> row : picture().reversed()) {
      for (String name : row) {
        layers = layers.layer(name).definedBy(packageOf(name));
        layers =
            below.isEmpty()
                ? layers.whereLayer(name).mayNotAccessAnyLayer()
                : layers.whereLayer(name).mayOnlyAccessLayers(below.toArray(String[]::new));
      }
      below.addAll(row);
    }
    layers.check(MAIN);
  }

  @Test
  void frontEndsReachTheStarredPackagesOnlyThroughTheFacade() throws IOException {
    String[] starred =
        picture().stream()
            .flatMap(List::stream)
            .filter(name -> name.endsWith("*"))
            .map(ArchitectureTest::packageOf)
            .toArray(String[]::new);

    assertThat(starred).isNotEmpty();
    noClasses()
        .that()
        .resideInAnyPackage(FRONT_ENDS)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(starred)
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(LocalModels.class, LanguageModel.class)
        .check(MAIN);
  }

  private static void only(String owner, String... libraries) {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + "." + owner)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(libraries)
        .check(MAIN);
  }

  @Test
  void eachTechnologyStaysInItsOwnPackage() {
    only("desktop..", "javafx..");
    only("store", "java.sql..", "org.h2..", "org.jdbi..");
    only("models..", "dev.langchain4j..", "java.net.http..");
    only("cli", "picocli..");
  }

  @Test
  void viewModelsKnowNoControls() {
    noClasses()
        .that()
        .haveSimpleNameEndingWith("ViewModel")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx.scene..", "javafx.stage..")
        .check(MAIN);
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching(ROOT + ".(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void runHoldsOnlyWhatTheApiPageShows() throws IOException {
    String page = Files.readString(Path.of("docs/mcp-and-api.md"));

    assertThat(MAIN.getPackage(ROOT + ".run").getClasses())
        .filteredOn(type -> type.isTopLevelClass() && !type.isArray())
        .isNotEmpty()
        .allSatisfy(type -> assertThat(page).contains("`" + type.getSimpleName() + "`"));
  }

  @Test
  void theReaderOfFormat1KnowsNoneOfTodaysRules() {
    noClasses()
        .that()
        .resideInAPackage(ROOT + ".store.format1")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(ROOT + ".panel..", ROOT + ".run..")
        .check(MAIN);
  }
}
