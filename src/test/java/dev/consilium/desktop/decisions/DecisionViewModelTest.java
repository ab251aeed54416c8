package dev.consilium.desktop.decisions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.PanelRequest;
import dev.consilium.desktop.WithDrafts;
import dev.consilium.desktop.drafts.Draft;
import dev.consilium.report.Format;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.DecisionStatus;
import dev.consilium.sessions.Disposition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DecisionViewModelTest extends WithDrafts {
  private String consult(String problem) {
    return consilium().consult(PanelRequest.of(problem).experts("essentials")).await().spec().id();
  }

  private DecisionViewModel open(String run) {
    var stored = DecisionViewModel.Stored.read(consilium().decisions(), run);
    return read(() -> new DecisionViewModel(stored, consilium().decisions(), drafts(), background));
  }

  @Test
  void whatIsRefusedStaysThroughARestartAndThenSupersedesAnother() {
    String earlier = consult("About quokkas");
    String later = consult("About wombats");
    DecisionViewModel first = open(later);
    ui(
        () -> {
          first.status.set(DecisionStatus.OVERRIDDEN);
          first.deciders.set("The platform team");
          first.lookAgain.set("next spring");
          first.save(_ -> {});
        });
    assertThat(read(first.problem::get)).contains("Write the date");
    ui(
        () -> {
          first.lookAgainIn(3);
          first.save(_ -> {});
        });
    eventually(() -> first.problem.get().contains("needs a note"));

    closeDrafts();
    DecisionViewModel second = open(later);
    assertThat(read(second::candidates))
        .extracting(DecisionViewModel.Candidate::id)
        .containsExactly(earlier);
    CompletableFuture<Decision> saved = new CompletableFuture<>();
    ui(
        () -> {
          second.note.set("We waited, for want of people.");
          second.earlier.set(earlier);
          second.save(saved::complete);
        });

    LocalDate today = LocalDate.now(ZoneId.systemDefault());
    assertThat(saved.join().disposition())
        .isEqualTo(
            new Disposition(
                DecisionStatus.OVERRIDDEN,
                "We waited, for want of people.",
                "The platform team",
                today,
                today.plusMonths(3),
                earlier,
                ""));
    assertThat(consilium().decisions().get(earlier).disposition().supersededBy()).isEqualTo(later);
    assertThat(consilium().report(later).text(Format.BRIEF)).startsWith("# Not followed: ");
    assertThat(consilium().report(earlier).text(Format.BRIEF)).startsWith("# Superseded: ");
    assertThat(read(() -> drafts().latestForm(""))).isEmpty();
  }

  @Test
  void twoWindowsUnsavedStatusesGiveWayToTheStoredOne() {
    String run = consult("About quokkas");
    DecisionViewModel first = open(run);
    ui(
        () -> {
          first.status.set(DecisionStatus.ACCEPTED);
          drafts()
              .changeForm(
                  drafts().latestForm("").orElseThrow(),
                  fields -> fields.merge("status", "OVERRIDDEN", Draft::join));
        });

    assertThat(read(open(run).status::get)).isEqualTo(DecisionStatus.PROPOSED);
  }

  @Test
  void aRecordOfItsRepositoryIsFoundByWordsAndLinked() throws IOException {
    Path records = Files.createDirectories(files.resolve("shop/docs/adr"));
    Files.writeString(records.resolve("0001-use-kafka.md"), "# Use Kafka\n");
    Files.writeString(records.resolve("0002-run-jobs-with-cron.md"), "# Run jobs with cron\n");
    String run =
        consilium()
            .consult(
                PanelRequest.of("Queue?").experts("essentials").repository(files.resolve("shop")))
            .await()
            .spec()
            .id();
    DecisionViewModel model = open(run);

    ui(() -> model.supersedes.set("cron jobs"));
    assertThat(read(model::candidates)).hasSize(1);
    CompletableFuture<Decision> saved = new CompletableFuture<>();
    ui(
        () -> {
          model.earlier.set(model.candidates().getFirst().id());
          model.save(saved::complete);
        });

    assertThat(saved.join().disposition().supersedes()).isEqualTo("0002-run-jobs-with-cron.md");
    assertThat(consilium().report(run).text(Format.ADR)).contains("](0002-run-jobs-with-cron.md)");
  }
}
