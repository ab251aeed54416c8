package dev.consilium.desktop.drafts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.consilium.Consilium;
import dev.consilium.Hold;
import dev.consilium.PanelRequest;
import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Intake;
import dev.consilium.run.Material;
import dev.consilium.support.InputException;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DraftTest extends WithProvider {
  private Path write(String name, String text) throws IOException {
    Path file = files.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  @Test
  void whatAFollowUpShowsIsWhatItSendsAfterAnyDropsAndRemovals() throws Exception {
    List<String> names = List.of("a/src/x.ts", "a/src/y.ts", "b/src/x.ts", "b/z.ts");
    for (String name : names) {
      write(name, name);
    }
    try (Consilium consilium = Consilium.open(environment)) {
      Intake first = consilium.attachments().read(files.resolve("a/src"), files.resolve("b/z.ts"));
      List<Attachment> inherited = first.attachments();
      consilium.consult(PanelRequest.of("First?").session("s").attach(first)).await();
      Files.delete(files.resolve("a/src/y.ts"));
      List<String> places = List.of("a/src", "b/src", "b", "a/src/x.ts", "b/src/x.ts", "b/z.ts");
      Random random = new Random(1);
      Draft draft = Draft.EMPTY;
      for (int step = 0; step < 30; step++) {
        List<Attachment> before = draft.sentAfter(inherited);
        if (before.isEmpty() || random.nextBoolean()) {
          Path place = files.resolve(places.get(random.nextInt(places.size())));
          Intake intake = consilium.attachments().read(place);
          draft = draft.plus(intake, inherited);
          assertThat(sources(draft.sentAfter(inherited)))
              .containsAll(sources(intake.attachments()));
        } else {
          Attachment unwanted = before.get(random.nextInt(before.size()));
          draft = draft.minus(List.of(unwanted), inherited);
          assertThat(sources(draft.sentAfter(inherited)))
              .hasSize(before.size() - 1)
              .doesNotContain(unwanted.source());
        }
        PanelRequest request =
            draft.attachTo(PanelRequest.of("Next?").session("s"), new Material("", "", inherited));
        assertThat(consilium.estimate(request).plan().material().attachments())
            .isEqualTo(draft.sentAfter(inherited));
      }
    }
  }

  private static List<String> sources(List<Attachment> attachments) {
    return attachments.stream().map(Attachment::source).toList();
  }

  @Test
  void aHoldTakesItsCopiesWithItButNotThoseOfADraft() throws Exception {
    Path drafted = write("drafted.txt", "In a draft.");
    Path refused = write("refused.txt", "Never sent.");
    try (Consilium consilium = Consilium.open(environment)) {
      Drafts drafts = new Drafts(consilium, () -> {});
      try (Hold hold = consilium.hold()) {
        Intake intake = hold.attachments().read(drafted);
        drafts.change(Drafts.NEW, draft -> draft.plus(intake, List.of()));
        drafts.close();
        assertThatThrownBy(() -> hold.attachments().read(refused, files.resolve("absent")))
            .isInstanceOf(InputException.class);
      }
      assertThat(Samples.holding(home.resolve("sessions/attachments"), "Never sent.")).isEmpty();
    }
    assertThat(Samples.holding(home.resolve("sessions/attachments"), "In a draft.")).hasSize(1);
  }
}
