package dev.consilium.desktop.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.desktop.WithUiThread;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.report.Snippet;
import dev.consilium.sessions.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class SidebarViewModelTest extends WithUiThread {
  private SidebarViewModel model;

  private void open(String... sessions) {
    for (String name : sessions) {
      command("-p", "About " + name + "s", "-e", "essentials", "--memory-session", name);
    }
    model = read(() -> new SidebarViewModel(consilium().sessions(), drafts(), background));
    ui(model::refresh);
    eventually(() -> model.listed().size() == sessions.length);
  }

  private List<String> titles() {
    return model.listed().stream().map(Session::title).toList();
  }

  @Test
  void searchingNarrowsTheListWhileListenersStillHearOfAll() {
    open("quokka", "wombat");
    AtomicInteger heard = new AtomicInteger();
    ui(
        () -> {
          model.onListed(all -> heard.set(all.size()));
          model.search().set("quokkas");
        });
    eventually(() -> titles().equals(List.of("quokka")));
    assertThat(heard).hasValue(2);
    CompletableFuture<Optional<Snippet>> snippet = new CompletableFuture<>();
    ui(() -> model.findMatch(model.listed().getFirst(), snippet::complete));
    assertThat(snippet.join().orElseThrow().marks()).containsExactly(new Snippet.Mark(6, 13));

    ui(() -> model.search().set("platypus"));
    eventually(() -> titles().isEmpty());
    assertThat(read(model.placeholder()::getValue)).isEqualTo(Messages.get("sidebar.noMatch"));
  }

  @Test
  void pinningAndRenamingShowAndATakenNameIsANotice() {
    open("quokka", "wombat");
    Session older = read(model.listed()::getLast);
    assertThat(SessionLine.of(older))
        .isEqualTo(new SessionLine(older.decision(), SessionLine.Mark.PROPOSED, "", ""));
    ui(() -> model.togglePin(older));
    eventually(() -> titles().equals(List.of("quokka", "wombat")));
    ui(() -> model.rename(older, "emu", () -> {}));
    eventually(() -> titles().contains("emu"));

    ui(() -> model.rename(older, "WOMBAT", () -> notices.add("renamed")));
    eventually(() -> !notices.isEmpty());
    assertThat(notices).singleElement().asString().contains("already called");
  }

  @Test
  void aDeletionCanBeUndoneWithItsDraftButOneMadeElsewhereMovesTheDraft() {
    open("quokka");
    Session session = read(model.listed()::getFirst);
    AtomicReference<Runnable> undo = new AtomicReference<>();
    ui(
        () -> {
          drafts().change(session.id(), draft -> draft.withText("And then?"));
          model.delete(session, undo::set);
        });
    eventually(() -> titles().isEmpty());
    ui(undo.get());
    eventually(() -> titles().equals(List.of("quokka")));
    assertThat(read(() -> drafts().of(session.id()).text())).isEqualTo("And then?");

    command("sessions", "delete", "quokka");
    ui(model::refresh);
    eventually(() -> drafts().of(Drafts.NEW).text().equals("And then?"));
    assertThat(notices).containsExactly(Messages.get("notice.draftMoved"));
  }

  @Test
  void aMissingDatabaseIsOfferedAndRestored() throws IOException {
    open("quokka");
    command("-p", "Backed up", "-e", "essentials");
    Files.delete(home.resolve("sessions/consilium.mv.db"));
    ui(model::refresh);
    eventually(() -> model.damage().getValue().isPresent());

    ui(() -> model.restore(model.damage().getValue().orElseThrow()));
    eventually(() -> titles().size() == 2 && model.damage().getValue().isEmpty());
    assertThat(notices).containsExactly("Restored 2 sessions.");
  }
}
