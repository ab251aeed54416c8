package dev.consilium.desktop.run;

import dev.consilium.Runs;
import dev.consilium.Sessions;
import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import java.util.function.Consumer;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** Opens the page of a run, and is the one place that wires its parts together. */
public record RunPages(
    Runs runs,
    Sessions sessions,
    Drafts drafts,
    Background background,
    Links links,
    Overlays overlays,
    Previews previews,
    Exports exports) {
  /**
   * Builds only the header; the rest follows as it is painted.
   *
   * @param live the run, if this window is working on it
   * @param onContinued is given the run each time that the user sets it going again
   */
  public Page open(
      String session, PanelState stored, @Nullable PanelRun live, Consumer<PanelRun> onContinued) {
    return new RunView(parts(session, stored, live, onContinued));
  }

  private RunView.Parts parts(
      String session, PanelState stored, @Nullable PanelRun live, Consumer<PanelRun> onContinued) {
    RunViewModel run = new RunViewModel(runs, sessions, background, stored, live, onContinued);
    SteeringViewModel steering =
        new SteeringViewModel(run, runs, drafts, background, session, this::show);
    QuestionsViewModel questions = new QuestionsViewModel(run, runs, drafts, background, session);
    DetailSheets sheets =
        new DetailSheets(run::snapshot, steering::dismiss, links, previews, overlays);
    return new RunView.Parts(
        run,
        steering,
        sheets,
        new LazyView<>(() -> new AnswerPane(run, steering, questions, sheets, exports, overlays)),
        new LazyView<>(() -> new ProblemPane(run, links, previews, sheets::openResearch)),
        new LazyView<>(
            () -> Views.styled(new MarkdownView(links::follow), "reading", "problem-text")),
        new LazyView<>(() -> new SentPane(run::snapshot, background)));
  }

  private void show(TextPrompt prompt) {
    TextField field = new TextField();
    field.setPromptText(prompt.hint());
    field.textProperty().bindBidirectional(prompt.text());
    overlays.prompt(prompt.title(), field, prompt.button(), _ -> prompt.send().run());
    // Its skin selects everything as it is made, and the next key would replace that.
    field.applyCss();
    field.end();
  }
}
