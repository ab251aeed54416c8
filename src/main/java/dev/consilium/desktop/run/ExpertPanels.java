package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Pacer;
import dev.consilium.desktop.kit.Prepared;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.seats.Seat;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.ScrollPane;

/** The experts' full panels, which take the thread's place until the user goes back. */
final class ExpertPanels extends ScrollPane {
  private final List<LazyView<MarkdownView>> texts;
  private final PanelGrid grid;
  private final PollingPainter painter;

  ExpertPanels(Turn turn) {
    RunViewModel run = turn.run();
    List<Seat> seats = run.spec().seats();
    texts = seats.stream().map(_ -> new LazyView<MarkdownView>(turn.sheets()::view)).toList();
    grid = new PanelGrid(seats, texts);
    setContent(grid);
    setFitToWidth(true);
    Views.keepNoPicture(this);
    setFitToHeight(true);
    setHbarPolicy(ScrollBarPolicy.NEVER);
    List<Pacer.Job> parts = new ArrayList<>();
    for (int i = 0; i < seats.size(); i++) {
      LazyView<ExpertPanel> panel = grid.panels().get(i);
      parts.add(texts.get(i)::prepare);
      parts.add(panel::prepare);
      parts.add(panel::assemble);
      parts.add(new Prepared(() -> panel.get().painting(run.snapshot())));
    }
    painter = new PollingPainter(run, parts);
  }

  /** Gives all the room to the panel at {@code index}, or shares it if there is none. */
  void maximise(int index) {
    grid.maximise(index < 0 ? null : grid.panels().get(index));
  }

  void dispose() {
    painter.dispose();
    texts.forEach(text -> text.ifBuilt(MarkdownView::dispose));
  }
}
