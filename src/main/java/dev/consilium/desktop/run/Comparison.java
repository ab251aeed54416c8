package dev.consilium.desktop.run;

import atlantafx.base.theme.Styles;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.panel.PanelState;
import dev.consilium.report.AnswerText;
import dev.consilium.report.CallText;
import dev.consilium.report.DecisionText;
import dev.consilium.run.CallKey;
import dev.consilium.support.Markdown;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** The panel's answer beside what one plain call of the chair's model said. */
final class Comparison extends StackPane {
  private final Label panelTitle = Views.label("", "section-title", "column-title");
  private final Label singleTitle = Views.label("", "section-title", "column-title");
  private final MarkdownView panel;
  private final MarkdownView single;
  private final HBox columns;
  private final VBox invitation;
  private final Button start;

  Comparison(RunActions actions, Details details) {
    panel = details.view();
    single = details.view();
    single.setId("single");
    columns =
        new HBox(
            column(panelTitle, panel),
            new Separator(Orientation.VERTICAL),
            column(singleTitle, single));
    start = Views.button(Messages.get("compare.start"), actions::compare, Styles.ACCENT);
    start.setId("compare");
    invitation =
        Views.styled(
            new VBox(
                Views.label(Messages.get("compare.title"), "sheet-title"),
                Views.wrapped(Messages.get("compare.lead"), "quiet"),
                start),
            "sheet-body");
    getChildren().addAll(invitation, columns);
  }

  private static VBox column(Label title, MarkdownView text) {
    VBox column = new VBox(title, text);
    VBox.setVgrow(text, Priority.ALWAYS);
    HBox.setHgrow(column, Priority.ALWAYS);
    column.setPrefWidth(100);
    return column;
  }

  void show(Frame frame) {
    PanelState run = frame.run();
    DecisionText decision = new DecisionText(run);
    Optional<CallKey> call = decision.single().filter(asked -> !run.lost().containsKey(asked));
    decision
        .single()
        .map(run.lost()::get)
        .ifPresent(why -> ((Label) invitation.getChildren().get(1)).setText(why));
    start.setDisable(!run.status().isAnswered());
    invitation.setVisible(call.isEmpty());
    columns.setVisible(call.isPresent());
    call.ifPresent(
        asked -> {
          panelTitle.setText(Messages.get("compare.panel", decision.panelSize()));
          singleTitle.setText(Messages.get("compare.single", decision.size(asked)));
          List<String> parts = AnswerText.parts(run, frame::draft);
          panel.setText(
              Markdown.join(
                  AnswerText.essentials(run, parts.getFirst()),
                  AnswerText.description(run, parts)));
          single.setText(
              StringUtils.defaultIfEmpty(new CallText(run).of(asked), frame.draft(asked)));
        });
  }

  void dispose() {
    panel.dispose();
    single.dispose();
  }
}
