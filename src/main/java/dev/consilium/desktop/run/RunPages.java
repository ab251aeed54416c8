package dev.consilium.desktop.run;

import dev.consilium.Runs;
import dev.consilium.Sessions;
import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/**
 * Opens the thread of a session, and is the one place that wires its parts together.
 *
 * @param decisions opens the sheet that decides a run, and says when that was saved
 */
public record RunPages(
    Runs runs,
    Sessions sessions,
    Drafts drafts,
    Background background,
    Links links,
    Overlays overlays,
    Previews previews,
    Exports exports,
    BiConsumer<String, Runnable> decisions) {
  /**
   * The thread is empty until it is shown a run.
   *
   * @param onContinued is given a run each time that the user sets it going again
   * @param onQuote is given the id of a run, and a passage of it that the user wants to ask about
   */
  public ThreadView open(
      String session, Consumer<PanelRun> onContinued, BiConsumer<String, String> onQuote) {
    return new ThreadView(
        session, this, (stored, live) -> turn(session, stored, live, onContinued, onQuote));
  }

  private Turn turn(
      String session,
      PanelState stored,
      @Nullable PanelRun live,
      Consumer<PanelRun> onContinued,
      BiConsumer<String, String> onQuote) {
    RunViewModel run = new RunViewModel(runs, sessions, background, stored, live, onContinued);
    SteeringViewModel steering =
        new SteeringViewModel(
            run, runs, exports.decisions(), drafts, background, session, this::show);
    QuestionsViewModel questions = new QuestionsViewModel(run, runs, drafts, background, session);
    DetailSheets sheets =
        new DetailSheets(run::snapshot, runs, steering::dismiss, links, previews, overlays);
    return new Turn(run, steering, questions, sheets, this, onQuote);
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
