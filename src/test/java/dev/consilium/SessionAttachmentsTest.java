package dev.consilium;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Intake;
import dev.consilium.support.Json;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class SessionAttachmentsTest extends WithProvider {
  private String write(String name, String text) throws IOException {
    return Samples.text(files.resolve(name), text).toString();
  }

  private String path(String name) {
    return files.resolve(name).toString();
  }

  private Printed turn(String... arguments) {
    return consult(ArrayUtils.addAll(arguments, "--memory-session", "shop", "--json"));
  }

  private static List<String> names(Printed turn) {
    return turn.json().path("attachments").findValuesAsText("name");
  }

  private String sent() {
    return provider.asked("analysis").getLast().prompt();
  }

  @Test
  void filesOfOneNameAreBothKeptAndEachReplacesOnlyItself() throws IOException {
    turn("-a", write("cart/main.go", "cart one"));
    assertThat(names(turn("-a", write("stock/main.go", "stock one"))))
        .containsExactly("cart/main.go", "stock/main.go");

    write("cart/main.go", "cart two");
    Printed third = turn("-a", path("stock/../cart/main.go"));
    assertThat(names(third)).containsExactly("cart/main.go", "stock/main.go");
    assertThat(third.err()).contains("cart/main.go replaces");
    assertThat(sent()).contains("cart two", "stock one").doesNotContain("cart one");
    for (String format : List.of("json", "html", "markdown", "adr")) {
      assertThat(sent() + command("export", "shop", "--full", "--format", format).out())
          .doesNotContain("" + files.getFileName());
    }
  }

  @Test
  void anEarlierFileIsLeftOutByTheNameThatItHad() throws IOException {
    turn("-a", write("cart/main.go", "cart one"));
    turn("-a", write("stock/main.go", "stock one"), "--without", "main.go");

    assertThat(sent()).contains("stock one").doesNotContain("cart one");
  }

  @Test
  void twoIntakesOfOneRequestAreToldApartFolderByFolder() throws IOException {
    write("cart/src/a.go", "a");
    write("stock/src/b.go", "b");
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRequest request = PanelRequest.of("Merge them?");
      for (String name :
          List.of(write("x/go.mod", "x"), write("y/go.mod", "y"), "cart/src", "stock/src")) {
        request.attach(consilium.attachments().read(files.resolve(name)));
      }

      assertThat(consilium.estimate(request).plan().material().attachments())
          .extracting(Attachment::name)
          .containsExactly("x/go.mod", "y/go.mod", "cart/src/a.go", "stock/src/b.go");
    }
  }

  @Test
  void aFolderAttachedAgainIsTheFolderAsItIsNow() throws IOException {
    write("app/kept.txt", "still here");
    write("app/old/gone.txt", "since deleted");
    write("app/diary.txt", "since ignored");
    turn("-a", path("app"), write("app-notes.txt", "beside it"));
    Files.delete(files.resolve("app/old/gone.txt"));
    write("app/.gitignore", "diary.txt");

    Printed second = turn("-a", path("app"));
    assertThat(names(second))
        .containsExactlyInAnyOrder("app/kept.txt", "app/.gitignore", "app-notes.txt");
    assertThat(sent()).doesNotContain("since deleted", "since ignored");
    assertThat(second.err()).contains("app/old/gone.txt");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
  void aLinkToAFolderIsThatFolder() throws IOException {
    write("app/kept.txt", "still here");
    write("app/gone.txt", "since deleted");
    write("app/diary.txt", "since ignored");
    turn("-a", path("app"));
    Files.delete(files.resolve("app/gone.txt"));
    write("app/.gitignore", "diary.txt");
    Files.createSymbolicLink(files.resolve("link"), files.resolve("app"));

    assertThat(names(turn("-a", path("link") + "/")))
        .containsExactly("app/kept.txt", "app/.gitignore");
    assertThat(sent())
        .containsOnlyOnce("still here")
        .doesNotContain("since deleted", "since ignored");
    assertThat(names(turn("-a", path("link"), path("app"), path("link/kept.txt")))).hasSize(2);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
  void aFolderThatWasStoredUnderItsLinkIsReplacedThroughIt() throws IOException {
    write("link/kept.txt", "first version");
    turn("-a", path("link"));
    Files.move(files.resolve("link"), files.resolve("app"));
    Files.createSymbolicLink(files.resolve("link"), files.resolve("app"));
    write("app/kept.txt", "second version");

    turn("-a", path("link"));
    assertThat(sent()).containsOnlyOnce("second version").doesNotContain("first version");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
  void aLinksNameStillMarksCredentials() throws IOException {
    write("cluster/config", "for the cluster only");
    write("cluster/notes.txt", "harmless");
    Files.createSymbolicLink(files.resolve(".kube"), files.resolve("cluster"));

    turn("-a", path(".kube"));
    assertThat(sent()).contains("harmless").doesNotContain("for the cluster only");
    assertThat(turn("-a", path(".kube/config")).err()).contains("credential");
    assertThat(sent()).doesNotContain("for the cluster only");
  }

  @Test
  void attachmentsStoredWithoutASourceAreKnownByName() throws IOException {
    write("app/kept.txt", "first version");
    Path gone = Path.of(write("app/gone.txt", "since deleted"));
    try (Consilium consilium = Consilium.open(environment)) {
      List<Attachment> stored =
          consilium
              .attachments()
              .read(files.resolve("app"), Path.of(write("plan.md", "first plan")))
              .attachments()
              .stream()
              .map(read -> Json.MAPPER.<ObjectNode>valueToTree(read).without("source").toString())
              .map(json -> Json.read(json, Attachment.class))
              .toList();
      consilium
          .consult(PanelRequest.of("Ready?").session("shop").attach(new Intake(stored, List.of())))
          .await();
    }
    Files.delete(gone);
    write("app/kept.txt", "second version");

    assertThat(names(turn("-a", path("app"), write("plan.md", "second plan"))))
        .containsExactly("app/kept.txt", "plan.md");
    assertThat(sent())
        .contains("second version", "second plan")
        .doesNotContain("first version", "first plan", "since deleted");
  }
}
