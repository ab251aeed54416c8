package dev.consilium.desktop.composer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.ResumeOptions;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.steps.Conversation;
import dev.consilium.run.RunSpec;
import dev.consilium.sessions.Entry;
import dev.consilium.testing.Act;
import dev.consilium.testing.Faults;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class FollowUpViewModelTest extends WithComposer {
  private RunSpec first;
  private FollowUpViewModel next;

  private void openAnswered() {
    open();
    first = send("Shard?");
    follow(first);
    Entry last = consilium().sessions().entry(first.id()).orElseThrow();
    ui(() -> composer.standsAt(last));
    next = composer.next();
  }

  @Test
  void aMessageGoesToTheChairInOneCallAndThePanelIsAChoice() {
    openAnswered();
    eventually(() -> next.price().getValue().startsWith("about $"));
    assertThat(read(() -> next.addressee().getValue())).isEmpty();

    assertThat(send("Say that in two sentences.").id()).isEqualTo(first.id());
    assertThat(provider.asked()).singleElement().matches(asked -> asked.step().equals("reply"));

    ui(() -> next.convenes().set(true));
    assertThat(send("And in a second region?").id()).isNotEqualTo(first.id());
    assertThat(provider.asked("analysis")).hasSize(3);
  }

  @Test
  void aMentionAsksThatExpertButNotFromInsideAQuotedPassage() {
    openAnswered();
    ui(() -> composer.mentions().caretAfter("@"));
    eventually(
        () ->
            composer
                .mentions()
                .offers()
                .getValue()
                .equals(List.of("@backend", "@database", "@infrastructure")));
    type("Why not MySQL, @database?");
    eventually(() -> next.addressee().getValue().equals("Database"));

    String quoted = read(() -> composer.quoting(first.id(), "Ask @backend\nfirst."));
    assertThat(quoted).isEqualTo("> Ask @backend\n> first.\n\nWhy not MySQL, @database?");
    send(quoted);
    assertThat(provider.asked()).singleElement().matches(asked -> asked.is("question", "database"));
    assertThat(Conversation.of(consilium().runs().find(first.id()).orElseThrow()))
        .singleElement()
        .returns("Ask @backend\nfirst.", Conversation.Exchange::passage)
        .returns("Why not MySQL, @database?", Conversation.Exchange::message);
  }

  @Test
  void aPassageOfAnEarlierTurnIsAskedAboutThereEvenIfTheLastHasNoAnswer() {
    openAnswered();
    ui(() -> next.convenes().set(true));
    provider.on(asked -> asked.step().equals("analysis"), _ -> Faults.ALL.get("quota"));
    RunSpec second = send("And in a second region?");
    follow(second);
    Entry last = consilium().sessions().entry(second.id()).orElseThrow();
    ui(
        () -> {
          composer.standsAt(last);
          next.turns().set(List.of(first.id(), second.id()));
        });
    type("> Words\n> [[run-00000000]]\n\nWhy?");
    assertThat(read(() -> next.replies().get())).as("no turn of this session").isFalse();

    String quoted = read(() -> composer.quoting(first.id(), "Two releases"));
    assertThat(quoted).isEqualTo("> Two releases\n> [[" + first.id() + "]]\n\nWhy?");
    assertThat(send(quoted).id()).isEqualTo(first.id());
    assertThat(Conversation.of(consilium().run(first.id())))
        .singleElement()
        .returns("Two releases", Conversation.Exchange::passage)
        .returns("Why?", Conversation.Exchange::message);
  }

  @Test
  void aNewAttachmentNeedsThePanelAndSaysSo() throws Exception {
    openAnswered();
    attach(Files.writeString(files.resolve("schema.sql"), "create table orders"));

    assertThat(read(() -> next.whyPanel().getValue())).contains("need the panel");
    assertThat(send("Is this sound?").material().attachments()).hasSize(1);
  }

  @Test
  void aMessageThatCannotBeSentYetStaysInTheBox() {
    openAnswered();
    type("> Only a passage");
    ui(composer::submit);
    eventually(() -> composer.error().getValue().equals("Write what you want to ask."));

    provider.on(_ -> true, _ -> new Act.Hang());
    PanelRun going = consilium().runs().anotherRound(first.id(), "", ResumeOptions.AS_BEFORE);
    type("Why?");
    ui(composer::submit);
    eventually(() -> composer.error().getValue().contains("still being written"));
    assertThat(read(() -> composer.draft().text().get())).isEqualTo("Why?");

    going.stop();
    going.await();
    Entry stopped = consilium().sessions().entry(first.id()).orElseThrow();
    ui(() -> composer.standsAt(stopped));
    assertThat(read(() -> next.replies().get())).isFalse();
  }
}
