package dev.consilium;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.embedded.LocalModels;
import dev.consilium.models.http.HostedModels;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.consilium");
  private static final String[] FRONT_ENDS = {
    "dev.consilium.desktop..", "dev.consilium.cli..", "dev.consilium.mcp.."
  };
  private static final String[] PROTOCOLS = {"dev.consilium.panel..", "dev.consilium.room.."};

  private static void only(String owner, String... libraries) {
    noClasses()
        .that()
        .resideOutsideOfPackage(owner)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(libraries)
        .check(MAIN);
  }

  @Test
  void eachTechnologyStaysInItsOwnPackage() {
    only("dev.consilium.desktop..", "javafx..");
    only("dev.consilium.store..", "java.sql..", "org.h2..", "org.jdbi..");
    only("dev.consilium.models..", "dev.langchain4j..", "java.net.http..");
    only("dev.consilium.cli..", "picocli..");
  }

  @Test
  void frontEndsReachTheEngineOnlyThroughTheApi() {
    noClasses()
        .that()
        .resideInAnyPackage(FRONT_ENDS)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            ArrayUtils.addAll(PROTOCOLS, "dev.consilium.store..", "dev.consilium.calls.."))
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(HostedModels.class, LocalModels.class, LanguageModel.class)
        .check(MAIN);
  }

  @Test
  void nothingBelowTheApiKnowsAboutIt() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            ArrayUtils.addAll(FRONT_ENDS, "dev.consilium", "dev.consilium.launcher"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(ArrayUtils.addAll(FRONT_ENDS, "dev.consilium"))
        .check(MAIN);
  }

  @Test
  void theProtocolsKnowNothingOfTheStore() {
    noClasses()
        .that()
        .resideInAnyPackage(PROTOCOLS)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.consilium.store..")
        .check(MAIN);
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("dev.consilium.(**)").should().beFreeOfCycles().check(MAIN);
  }
}
