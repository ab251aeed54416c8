package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Offstage;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.panel.PanelState;
import dev.consilium.support.Words;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The folded lines under an answer: each {@link Aspect} of it, and the panel's questions. */
final class AnswerDetails extends VBox {
  private final Turn turn;
  private final Map<Aspect, Fold> lines = new EnumMap<>(Aspect.class);
  private final Map<Aspect, MarkdownView> texts = new EnumMap<>(Aspect.class);
  private final Fold questions;
  private @Nullable AssumptionList assumptions;
  private Folds folds = Folds.CLOSED;
  private @Nullable PanelState shown;

  AnswerDetails(Turn turn) {
    this.turn = turn;
    getStyleClass().add("details");
    questions = new Fold("questionsFold", () -> new QuestionList(turn.questions()));
    questions.open().bindBidirectional(turn.questions().open());
    turn.questions()
        .content()
        .subscribe(
            content -> {
              Views.show(questions, !content.isEmpty());
              questions.entitle(content.summary(), "");
            });
    getChildren().add(questions);
    Offstage.untilShown(questions);
  }

  Node questions() {
    return questions;
  }

  /** A provisional text has only the questions. */
  void show(RunSnapshot snapshot, boolean isProvisional) {
    turn.questions().update(snapshot);
    PanelState run = isProvisional ? null : snapshot.answered();
    if (!Objects.equals(run, shown)) {
      shown = run;
      for (Aspect aspect : Aspect.values()) {
        if (run != null && aspect.isOffered(run)) {
          Fold line = lines.computeIfAbsent(aspect, this::line);
          Views.show(line, true);
          line.entitle(aspect.title(), aspect.hint(run));
          paint(aspect);
        } else {
          Optional.ofNullable(lines.get(aspect)).ifPresent(line -> Views.show(line, false));
        }
      }
    }
    Views.show(this, getChildren().stream().anyMatch(Node::isVisible));
  }

  /** Makes one more line, unseen, so that the answer need not make them all as it arrives. */
  void prepare() {
    Stream.of(Aspect.values())
        .filter(aspect -> !lines.containsKey(aspect))
        .findFirst()
        .ifPresent(aspect -> Views.show(lines.computeIfAbsent(aspect, this::line), false));
  }

  private Fold line(Aspect aspect) {
    Fold line = new Fold(Words.lower(aspect) + "Fold", () -> inside(aspect));
    line.open().subscribe((_, _) -> paint(aspect));
    getChildren()
        .add(
            (int) lines.keySet().stream().filter(each -> each.compareTo(aspect) < 0).count(), line);
    return line;
  }

  private Node inside(Aspect aspect) {
    if (aspect == Aspect.ASSUMPTIONS) {
      assumptions = new AssumptionList(turn.steering());
      return assumptions;
    }
    MarkdownView text =
        turn.text(
            link -> {
              folds = folds.after(link);
              paint(aspect);
            });
    text.setId(Words.lower(aspect));
    texts.put(aspect, text);
    return text;
  }

  private void paint(Aspect aspect) {
    PanelState run = shown;
    MarkdownView text = texts.get(aspect);
    if (run != null && text != null) {
      text.show(aspect.pieces(run, folds));
    } else if (run != null && aspect == Aspect.ASSUMPTIONS && assumptions != null) {
      assumptions.show(run);
    }
  }

  /** Unfolds {@code aspect} and returns its line, if the answer has it. */
  Optional<Fold> open(Aspect aspect) {
    Optional<Fold> line = Optional.ofNullable(lines.get(aspect)).filter(Node::isVisible);
    line.ifPresent(fold -> fold.open().set(true));
    return line;
  }

  void dispose() {
    texts.values().forEach(MarkdownView::dispose);
  }
}
