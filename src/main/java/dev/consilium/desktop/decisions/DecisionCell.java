package dev.consilium.desktop.decisions;

import static java.util.stream.Collectors.joining;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.run.Outcome;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.DecisionStatus;
import dev.consilium.sessions.Disposition;
import dev.consilium.support.Words;
import java.time.LocalDate;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One decision: what it was, how it stands, and the guesses under it that nobody has checked. */
final class DecisionCell extends ListCell<Decision> {
  private final Label title = Views.label("", "card-title");
  private final Label due = Views.tag("", "due");
  private final Label date = Views.tag("", "quiet");
  private final Button status;
  private final Label text = Views.wrapped("");
  private final Label note = Views.wrapped("", "quiet");
  private final Label facts = Views.wrapped("", "quiet");
  private final DecisionsViewModel model;
  private final ChecklistView assumptions;
  private final VBox content;

  DecisionCell(DecisionsViewModel model, Consumer<String> onOpen, Consumer<String> onDecide) {
    this.model = model;
    assumptions = new ChecklistView(model.checklist, model::refresh);
    status = Views.button("", () -> onDecide.accept(getItem().entry().id()), "status-pill");
    status.setGraphic(new FontIcon(Feather.EDIT_2));
    status.setContentDisplay(ContentDisplay.RIGHT);
    Views.describe(status, Messages.get("decisions.change"));
    content =
        Views.styled(
            new VBox(
                Views.styled(new HBox(title, new Spacer(), due, date, status), "row"),
                text,
                note,
                facts,
                assumptions),
            "decision-card");
    content.setOnMouseClicked(
        click -> {
          if (click.getButton() == MouseButton.PRIMARY) {
            onOpen.accept(getItem().entry().id());
          }
        });
    // The list's keys act on the card in which the focus is.
    content
        .focusWithinProperty()
        .subscribe(
            within -> {
              if (within) {
                getListView().getFocusModel().focus(getIndex());
              }
            });
    setPrefWidth(0);
  }

  @Override
  protected void updateItem(@Nullable Decision decision, boolean empty) {
    super.updateItem(decision, empty);
    setGraphic(decision == null ? null : content);
    if (decision != null) {
      Disposition made = decision.disposition();
      title.setText(Words.line(decision.title()));
      date.setText(DecisionText.day(decision.date()));
      status.setText(DecisionText.status(made.status()));
      Views.state(content, made.status());
      Views.flag(content, "due", decision.isDue());
      fill(due, decision.isDue() ? Messages.get("decisions.isDue") : "");
      boolean isOverridden = made.status() == DecisionStatus.OVERRIDDEN;
      String advice = decision.entry().gist().decision();
      fill(text, isOverridden ? Messages.get("decisions.instead", made.note()) : advice);
      fill(note, isOverridden ? Messages.get("decisions.advised", advice) : made.note());
      fill(facts, facts(decision));
      assumptions.show(model.checklist.of(decision));
      setAccessibleText(
          String.join(", ", title.getText(), status.getText(), due.getText(), text.getText()));
    }
  }

  private static void fill(Label label, String words) {
    label.setText(Words.excerpt(words, 400));
    Views.show(label, !words.isEmpty());
  }

  private String facts(Decision decision) {
    Disposition made = decision.disposition();
    LocalDate again = made.status() == DecisionStatus.SUPERSEDED ? null : made.lookAgain();
    String replaced = model.titleOf(made.supersedes());
    String replacing = model.titleOf(made.supersededBy());
    return Stream.of(
            made.deciders(),
            again == null ? "" : Messages.get("decisions.lookAgain", DecisionText.day(again)),
            replaced.isEmpty() ? "" : Messages.get("decisions.supersedes", replaced),
            replacing.isEmpty() ? "" : Messages.get("decisions.supersededBy", replacing),
            decision.session().title().equals(decision.title())
                ? ""
                : Messages.get("decisions.in", decision.session().title()),
            Outcome.objectionsIn(decision.entry().headline()))
        .filter(fact -> !fact.isEmpty())
        .collect(joining(" · "));
  }

  /** A cell does not ask its graphic how tall it is at a given width. */
  @Override
  protected double computePrefHeight(double width) {
    double across = width > 0 ? width : getListView().getWidth();
    content.applyCss();
    return getItem() == null
        ? 80
        : snappedTopInset()
            + content.prefHeight(across - snappedLeftInset() - snappedRightInset())
            + snappedBottomInset();
  }

  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    content.resizeRelocate(
        snappedLeftInset(),
        snappedTopInset(),
        getWidth() - snappedLeftInset() - snappedRightInset(),
        getHeight() - snappedTopInset() - snappedBottomInset());
  }
}
