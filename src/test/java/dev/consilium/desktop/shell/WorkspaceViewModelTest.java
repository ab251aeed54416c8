package dev.consilium.desktop.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.desktop.WithUiThread;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.sessions.Session;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WorkspaceViewModelTest extends WithUiThread {
  private final AtomicBoolean hasProvider = new AtomicBoolean();
  private WorkspaceViewModel model;

  @BeforeEach
  void open() {
    Consultations consultations =
        new Consultations(consilium().runs(), consilium().rooms(), consilium().sessions());
    model =
        read(
            () ->
                new WorkspaceViewModel(
                    consultations, hasProvider::get, new Shown.Start(false), drafts(), background));
  }

  private String turn() {
    return consult("-e", "essentials", "--memory-session", "orders", "--json")
        .json()
        .path("id")
        .asText();
  }

  private void reconcile() {
    List<Session> sessions = consilium().sessions().list();
    ui(() -> model.reconcile(sessions));
  }

  @Test
  void theWelcomeGivesWayOnceThereIsAProvider() {
    hasProvider.set(true);
    ui(model::checkProviders);

    eventually(() -> model.shown().get().equals(new Shown.Start(true)));
  }

  @Test
  void theOpenSessionFollowsATurnMadeElsewhereAndItsDeletion() {
    String first = turn();
    ui(() -> model.restore("orders"));
    eventually(() -> model.shown().get().is(first));

    String second = turn();
    reconcile();
    eventually(() -> model.shown().get().is(second));
    assertThat(read(() -> model.shown().get().turn().orElseThrow().all())).hasSize(2);

    command("sessions", "delete", "orders");
    reconcile();
    assertThat(read(model::sessionId)).isEqualTo(Drafts.NEW);
  }

  @Test
  void joiningCarriesWhatIsTypedMeanwhileAndAFailureKeepsTheText() {
    command("ask", "Which index?");
    ui(
        () -> {
          drafts().change(Drafts.NEW, draft -> draft.withText("/join consult-9"));
          model.joins("/join consult-9");
        });
    eventually(() -> !notices.isEmpty());
    assertThat(read(() -> drafts().of(Drafts.NEW).text())).isEqualTo("/join consult-9");

    ui(
        () -> {
          model.joins("/join consult-1");
          drafts().change(Drafts.NEW, draft -> draft.withText("/join consult-1Why?"));
        });
    eventually(() -> model.shown().get().is("chat/consult-1"));
    assertThat(read(() -> drafts().of(model.sessionId()).text())).isEqualTo("Why?");
  }
}
