package dev.consilium.desktop.run;

import static java.util.Objects.requireNonNull;

import dev.consilium.ResumeOptions;
import dev.consilium.Runs;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reopening;
import dev.consilium.run.CallKey;
import dev.consilium.run.RunSpec;
import dev.consilium.run.Status;
import dev.consilium.support.Controls;
import dev.consilium.support.Words;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.apache.commons.lang3.StringUtils;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Says what has gone wrong with a run, and offers what can be done about it. */
final class TroubleBar extends HBox {
  /** The rest are offered as these are dealt with. */
  private static final int MOST_BUTTONS = 3;

  private final Label text = Views.wrapped("");
  private final HBox remedies = new HBox(6);
  private final Consumer<Function<Runs, PanelRun>> onward;
  private List<String> offered = List.of();

  TroubleBar(Consumer<Function<Runs, PanelRun>> onward) {
    this.onward = onward;
    getStyleClass().add("trouble");
    setMinHeight(USE_PREF_SIZE);
    text.setMaxWidth(Double.MAX_VALUE);

    setHgrow(text, Priority.ALWAYS);
    remedies.setAlignment(Pos.CENTER_RIGHT);
    remedies.setMinWidth(USE_PREF_SIZE);
    getChildren().addAll(new FontIcon(Feather.ALERT_CIRCLE), text, remedies);
  }

  void show(Frame frame) {
    PanelState run = frame.run();
    String losses =
        frame.isRunning() || !run.isPartial()
            ? ""
            : Messages.get("trouble.partial", Words.count(run.losses().size(), "call"));
    text.setText(
        String.join(
                " ",
                Controls.removed(StringUtils.defaultIfEmpty(run.reason(), losses)),
                chairsRetry(frame),
                run.unsavedWarning())
            .strip());
    Views.show(this, !text.getText().isEmpty());
    Views.flag(this, "failed", run.status() == Status.FAILED);
    List<String> options = !run.reason().isEmpty() ? List.of("") : Reopening.retryableSpeakers(run);
    if (!options.equals(offered)) {
      offered = options;
      remedies
          .getChildren()
          .setAll(
              options.stream().limit(MOST_BUTTONS).map(seat -> remedy(run.spec(), seat)).toList());
    }
  }

  /** The experts' own retries show in their panels. */
  private static String chairsRetry(Frame frame) {
    return frame
        .active()
        .filter(CallKey::isChair)
        .map(call -> requireNonNull(frame.activity().get(call)))
        .flatMap(
            now ->
                now
                    .retryNotice()
                    .map(notice -> Messages.get("trouble.chair", notice, now.trouble()))
                    .stream())
        .findFirst()
        .orElse("");
  }

  private Button remedy(RunSpec spec, String seat) {
    Button button =
        seat.isEmpty()
            ? Views.button(
                Messages.get("run.resume"),
                () -> onward.accept(runs -> runs.resume(spec.id(), ResumeOptions.AS_BEFORE)),
                "small")
            : Views.button(
                Messages.get("trouble.retry", spec.label(seat)),
                () ->
                    onward.accept(runs -> runs.retrySeat(spec.id(), seat, ResumeOptions.AS_BEFORE)),
                "small");
    button.setId(seat.isEmpty() ? "resume" : "retry-" + seat);
    return button;
  }
}
