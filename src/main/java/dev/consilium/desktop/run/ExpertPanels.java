package dev.consilium.desktop.run;

import java.util.function.Consumer;
import javafx.scene.control.ScrollPane;
import javafx.util.Subscription;

/** The experts' full panels, which take the thread's place until the user goes back. */
final class ExpertPanels extends ScrollPane {
  private final PanelGrid grid;
  private final PollingPainter painter;
  private final Subscription following;

  ExpertPanels(Turn turn) {
    RunViewModel run = turn.run();
    grid = new PanelGrid(turn.sheets(), run.spec().seats());
    setContent(grid);
    setFitToWidth(true);
    setFitToHeight(true);
    setHbarPolicy(ScrollBarPolicy.NEVER);
    painter =
        new PollingPainter(
            run::snapshot,
            grid.panels().stream()
                .<Consumer<RunSnapshot>>map(panel -> snapshot -> panel.get().show(snapshot))
                .toList());
    following = run.stored().subscribe(_ -> painter.repaint());
  }

  /** Gives all the room to the panel at {@code index}, or shares it if there is none. */
  void maximise(int index) {
    grid.maximise(index < 0 ? null : grid.panels().get(index));
  }

  void dispose() {
    following.unsubscribe();
    painter.dispose();
    grid.panels().forEach(panel -> panel.ifBuilt(ExpertPanel::dispose));
  }
}
