package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.desktop.markdown.Piece;
import dev.consilium.testing.Replies;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChangesPageTest extends WithRun {
  private static final String LONG = "Keep the reports on the primary for now. ".repeat(8).strip();

  @Test
  void eachChangeHasItsReasonWhoCaughtItAndAWayToTheFinding() {
    provider.on("draft", _ -> "Ship it in one release.");
    provider.on("synthesis", _ -> "Ship it in two releases.\n\n1. Set the lock timeout.");
    References references = new References(openEnded());
    List<Piece> changes = answer(Aspect.CHANGES);

    assertThat(words(changes))
        .containsSubsequence(
            "Review made 2 changes",
            "Ship it in one release. => Ship it in two releases.",
            " => 1. Set the lock timeout.",
            "One release could not be undone",
            "caught by")
        .contains("Backend", "Database", "Infrastructure")
        .as("neighbours with one reason share a note")
        .containsOnlyOnce("caught by");
    assertThat(links(changes))
        .hasSize(3)
        .allMatch(
            link -> references.detail(link).orElseThrow().markdown().contains("on the first take"));
  }

  @Test
  void aChangeCanComeFromASolutionOrTheOtherCourseOrHaveNoReason() {
    provider.on(
        "draft", _ -> "Rename it.\n\nSame.\n\nDeploy on Friday.\n\nAlso the same.\n\nTell nobody.");
    provider.on(
        "synthesis",
        _ -> "Keep the name.\n\nSame.\n\nWait for Monday.\n\nAlso the same.\n\nWarn finance.");
    provider.on(
        "notes",
        asked -> {
          ObjectNode notes = Replies.notes(asked);
          ArrayNode changes = notes.putArray("changes");
          changes
              .addObject()
              .put("number", 1)
              .put("reason", "Nothing needs it")
              .putArray("sources")
              .add("challenge");
          changes
              .addObject()
              .put("number", 2)
              .put("reason", "Nobody is on call")
              .putArray("sources")
              .add("B");
          return Replies.json(notes);
        });
    References references = new References(openEnded());
    List<Piece> changes = answer(Aspect.CHANGES);

    assertThat(words(changes))
        .containsSubsequence(
            "Nothing needs it",
            "Nobody is on call",
            "Database",
            "Warn finance.",
            "The chair gave no reason");
    assertThat(
            links(changes).stream().map(link -> references.detail(link).orElseThrow().markdown()))
        .satisfiesExactly(
            text -> assertThat(text).contains(Replies.CASE),
            text -> assertThat(text).contains("Add the column"));
  }

  @Test
  void longUnchangedTextIsFoldedUntilItIsAskedFor() {
    provider.on("draft", _ -> LONG + "\n\nWait one day.");
    provider.on("synthesis", _ -> LONG + "\n\nWait one week.");
    openEnded();
    assertThat(words(answer(Aspect.CHANGES)))
        .contains("Unchanged: Keep the reports", "Wait one week.")
        .doesNotContain(LONG);

    Folds open = Folds.CLOSED.after("fold:take0");
    assertThat(words(Aspect.CHANGES.pieces(snapshot().run(), open))).contains(LONG);
    assertThat(words(Aspect.CHANGES.pieces(snapshot().run(), open.after("fold:take0"))))
        .doesNotContain(LONG);
  }

  @Test
  void noChangeIsAResult() {
    provider.on("synthesis", _ -> Replies.FIRST_TAKE);
    openEnded();
    assertThat(words(answer(Aspect.CHANGES)))
        .containsSubsequence(
            "Review changed nothing", "reviewed by 3 experts", "Ship it in one release.")
        .doesNotContain("caught by");
  }

  private static List<String> links(List<Piece> content) {
    return content.stream()
        .flatMap(
            piece -> piece instanceof Piece.Note note ? note.phrases().stream() : Stream.empty())
        .map(Piece.Phrase::link)
        .filter(link -> !link.isEmpty())
        .toList();
  }
}
