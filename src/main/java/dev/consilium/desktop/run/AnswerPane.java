package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.panel.PanelDeliberation;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Pass;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.AnswerText;
import dev.consilium.report.DecisionText;
import dev.consilium.report.OutcomeText;
import dev.consilium.run.Outcome;
import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The outcome, the open objections and the recommendation, with everything else a click away. */
final class AnswerPane extends VBox {
  enum Tone {
    AGREED,
    DIVIDED
  }

  /** One way of looking at the answer. Its tab shows only while it has something to say. */
  private record Aspect(
      ToggleButton tab, Node node, Predicate<PanelState> offered, Consumer<Frame> show) {}

  @FXML private HBox banner;
  @FXML private FontIcon icon;
  @FXML private Label headline;
  @FXML private Label detail;
  @FXML private StackPane body;
  @FXML private ToggleGroup views;
  @FXML private HBox tabs;
  @FXML private MenuButton further;

  private final RunActions actions;
  private final MarkdownView text;
  private final LazyView<Comparison> comparison;
  private final List<Aspect> aspects = new ArrayList<>();
  private @Nullable Aspect shown;

  AnswerPane(RunActions actions, Details details) {
    this.actions = actions;
    text = details.view("reading");
    text.setId("answer");
    comparison = new LazyView<>(() -> new Comparison(actions, details));
    AssumptionList assumptions = new AssumptionList(actions);
    Views.load(this);
    Views.keepOneSelected(views);
    prose(
        "advice",
        Messages.get("aspect.advice"),
        _ -> true,
        frame ->
            Markdown.join(
                AnswerText.essentials(frame.run(), parts(frame).getFirst()),
                AnswerText.footer(frame.run())));
    prose(
        "changes",
        Messages.get("aspect.changes"),
        run -> !run.laterPasses().isEmpty(),
        frame -> Markdown.join(decision(frame).changes(), decision(frame).earlierAnswers()));
    add(
        "assumptions",
        Messages.get("aspect.assumptions"),
        assumptions,
        _ -> true,
        assumptions::show);
    prose(
        "reasoning",
        Messages.get("aspect.reasoning"),
        _ -> true,
        frame -> AnswerText.description(frame.run(), parts(frame)));
    prose(
        "movement",
        Messages.get("aspect.movement"),
        _ -> true,
        frame -> decision(frame).movement());
    prose(
        "quotations",
        Messages.get("aspect.quotations"),
        run -> !run.citations().all().isEmpty(),
        frame -> decision(frame).quotations());
    prose(
        "steering",
        Messages.get("aspect.steering"),
        run -> !new DecisionText(run).steering(_ -> "").isEmpty(),
        frame -> decision(frame).steering(frame::draft));
    add(
        "comparison",
        Messages.get("aspect.comparison"),
        comparison,
        _ -> true,
        frame -> comparison.get().show(frame));
    offerActions();
    openOnLatestAction(actions.frame().get());
  }

  private void prose(
      String id, String name, Predicate<PanelState> offered, Function<Frame, String> markdown) {
    add(id, name, text, offered, frame -> text.setText(markdown.apply(frame)));
  }

  private void add(
      String id, String name, Node node, Predicate<PanelState> offered, Consumer<Frame> show) {
    ToggleButton tab = Views.styled(new ToggleButton(name), "option");
    tab.setId(id + "Tab");
    tab.setToggleGroup(views);
    tab.setOnAction(_ -> show(actions.frame().get()));
    tabs.getChildren().add(tab);
    aspects.add(new Aspect(tab, node, offered, show));
  }

  private void offerActions() {
    PanelState run = actions.frame().get().run();
    further.getItems().add(Views.item(Messages.get("answer.anotherRound"), actions::anotherRound));
    further.getItems().add(Views.item(Messages.get("answer.record"), actions::decisionRecord));
    further.getItems().add(new SeparatorMenuItem());
    run.spec()
        .seats()
        .forEach(
            seat ->
                further
                    .getItems()
                    .add(
                        Views.item(
                            Messages.get("steer.question", seat.expert().label()) + "…",
                            () -> actions.question(seat.letter()))));
  }

  /** A reply that the user has just asked for is what they want to see. */
  private void openOnLatestAction(Frame frame) {
    String id =
        frame.run().steering().asides().reversed().stream()
            .filter(_ -> actions.live() != null)
            .findFirst()
            .filter(aside -> aside.call().pass() == frame.run().pass())
            .map(aside -> Steps.SINGLE.is(aside.call()) ? "comparisonTab" : "steeringTab")
            .orElse("adviceTab");
    aspects.forEach(aspect -> aspect.tab().setSelected(aspect.tab().getId().equals(id)));
  }

  private static DecisionText decision(Frame frame) {
    return new DecisionText(frame.run());
  }

  private static List<String> parts(Frame frame) {
    return AnswerText.parts(frame.run(), frame::draft);
  }

  private static boolean hasBegun(Frame frame) {
    return frame.run().deliberation().chosen().isPresent() && !parts(frame).getFirst().isEmpty();
  }

  /** The pass that set out from the last answer, if the run has ended without a newer one. */
  private static Optional<Pass> unfinished(Frame frame) {
    return frame.isRunning() || frame.run().deliberation().answer().isPresent()
        ? Optional.empty()
        : frame.run().laterPasses().reversed().stream()
            .filter(pass -> !pass.earlierAnswer().isEmpty())
            .findFirst();
  }

  /** Whether there is anything to show yet. */
  static boolean hasAnswer(Frame frame) {
    return hasBegun(frame) || unfinished(frame).isPresent();
  }

  void show(Frame frame) {
    Optional<Pass> unfinished = unfinished(frame);
    Views.show(tabs, unfinished.isEmpty());
    if (unfinished.isPresent()) {
      showEarlier(frame.run(), unfinished.get());
    } else if (hasBegun(frame)) {
      showLatest(frame);
    }
  }

  private void showEarlier(PanelState run, Pass pass) {
    Views.state(banner, Tone.DIVIDED);
    icon.setIconCode(Feather.ALERT_CIRCLE);
    headline.setText(Messages.get("answer.earlier", pass.earlierOutcome()));
    detail.setText(Messages.get("answer.earlierDetail", pass.why()));
    further.setDisable(true);
    text.setText(earlierText(run, pass));
    shown = null;
    if (!body.getChildren().contains(text)) {
      body.getChildren().setAll(text);
    }
  }

  private static String earlierText(PanelState run, Pass pass) {
    return AnswerText.essentials(run, pass.earlierAnswer());
  }

  private void showLatest(Frame frame) {
    PanelState run = frame.run();
    PanelDeliberation deliberation = run.deliberation();
    boolean agreed =
        deliberation.hasConsensus()
            && !deliberation.positionsDiffer()
            && run.findings().objections().isEmpty()
            && !run.isPartial();
    Views.state(banner, agreed ? Tone.AGREED : Tone.DIVIDED);
    icon.setIconCode(agreed ? Feather.CHECK_CIRCLE : Feather.ALERT_CIRCLE);
    headline.setText(
        Outcome.headline(run)
            + (run.laterPasses().isEmpty()
                ? ""
                : " · " + Messages.get("answer.number", run.pass())));
    detail.setText(OutcomeText.approval(run));
    further.setDisable(!run.status().isAnswered());
    aspects.forEach(aspect -> Views.show(aspect.tab(), aspect.offered().test(run)));
    aspects.stream()
        .filter(aspect -> aspect.tab().isSelected())
        .findFirst()
        .ifPresent(
            aspect -> {
              aspect.show().accept(frame);
              if (!aspect.equals(shown)) {
                shown = aspect;
                body.getChildren().setAll(aspect.node());
                text.toTop();
              }
            });
  }

  @FXML
  void copy() {
    Frame frame = actions.frame().get();
    Views.copy(
        unfinished(frame)
            .map(pass -> Markdown.join("# " + headline.getText(), earlierText(frame.run(), pass)))
            .orElseGet(() -> AnswerText.of(frame.run())));
    actions.desk().overlays().notify(Messages.get("answer.copied"));
  }

  void dispose() {
    text.dispose();
    comparison.ifBuilt(Comparison::dispose);
  }
}
