package dev.consilium.desktop.composer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.desktop.Shop;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.drafts.RepositoryChoice;
import dev.consilium.repository.Change;
import dev.consilium.run.RunSpec;
import dev.consilium.testing.Checkout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A repository from its drop to the run, through the composer. */
class ComposerRepositoryTest extends WithComposer {
  private Optional<RepositoryChoice> choice() {
    return read(composer.tray().repository().choice()::getValue);
  }

  private void review(@Nullable String range) {
    ui(() -> composer.tray().repository().review(range));
    eventually(() -> !composer.busy().getValue());
  }

  @Test
  void aWorkTreeAndItsChangeOutliveARestartNeedNoWordsAndStayWithTheSession() throws IOException {
    Path shop = Shop.in(files).root();
    open();
    attach(shop);
    assertThat(read(() -> drafts().of(Drafts.NEW).attachments())).isEmpty();
    review("");
    assertThat(read(composer.error()::getValue)).contains("nothing to review");
    review("main...retry-more");
    assertThat(read(composer.error()::getValue)).isEmpty();
    ui(composer::dispose);
    closeDrafts();

    open();
    assertThat(read(composer.busy()::getValue)).as("until it has been read").isTrue();
    eventually(() -> !composer.busy().getValue());
    RunSpec first = send("");
    assertThat(first.problem()).isEqualTo(Change.USUAL_QUESTION);
    assertThat(first.material().change().orElseThrow().range()).isEqualTo("main...retry-more");
    assertThat(choice()).isEmpty();

    follow(first);
    assertThat(choice().orElseThrow().range()).isEqualTo("main...retry-more");
    ui(composer::submit);
    eventually(() -> composer.error().getValue().contains("empty"));
    ui(composer.tray().repository()::leaveOut);
    assertThat(send("And in general?").material().repository()).isEmpty();
  }

  @Test
  void aLargeFolderIsARepositoryWhichAQuickQuestionRefuses() throws IOException {
    Path big = new Checkout(files.resolve("big")).large().root();
    open();
    ui(() -> options.quick().set(true));
    attach(big);
    type("@database Sound?");
    ui(composer::submit);

    assertThat(choice()).contains(new RepositoryChoice(big.toString(), null));
    assertThat(read(composer.error()::getValue)).contains("takes no repository");
    assertThat(read(composer.busy()::getValue)).isFalse();
    assertThat(started).isEmpty();
  }

  @Test
  void theEstimatesNotesAreShownOnceAndBeforeAnythingIsSent() throws IOException {
    open();
    attach(write("db.yaml", "url: postgres://shop:hunter2hunter2@db/shop"));
    type("Is https://example.org/pull/7 safe?");

    eventually(() -> composer.appraisal().advice().getValue().contains("Links are not fetched"));
    assertThat(read(() -> composer.appraisal().advice().getValue()))
        .as("the tray says that")
        .doesNotContain("db.yaml");
    assertThat(provider.asked()).isEmpty();
  }
}
