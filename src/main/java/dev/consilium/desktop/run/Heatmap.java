package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.run.CallKey;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Verdicts in a grid with any headings. A cell opens the call that gave its verdict. */
final class Heatmap extends GridPane {
  enum Mark {
    PENDING(Feather.MINUS),
    VOTING(Feather.MORE_HORIZONTAL),
    APPROVE(Feather.CHECK),
    CONCERNS(Feather.ALERT_TRIANGLE),
    OBJECT(Feather.X),
    ABSTAINED(Feather.SLASH);

    private final Feather icon;

    Mark(Feather icon) {
      this.icon = icon;
    }
  }

  /**
   * The head of a row or a column.
   *
   * @param text as much of {@code name} as there is room for
   */
  record Heading(String text, String name, @Nullable Expert face) {}

  sealed interface Cell {}

  /** {@code call} is null where no verdict is due. */
  record Judgement(String id, Mark mark, String description, @Nullable CallKey call)
      implements Cell {}

  record Total(String text) implements Cell {}

  /** Where an expert would judge itself. */
  record Self() implements Cell {}

  /**
   * {@code namesAbove} gives each row's heading a line of its own, where the columns leave no room.
   */
  record Grid(
      List<Heading> rows,
      List<Heading> columns,
      List<List<Cell>> cells,
      boolean isCrowded,
      boolean namesAbove) {}

  private static final double WIDEST_NAME = 132;
  private static final double WIDEST_LINE = 260;

  private final Consumer<CallKey> onOpen;
  private final List<Node> cells = new ArrayList<>();
  private Grid shown = new Grid(List.of(), List.of(), List.of(), false, false);

  Heatmap(Consumer<CallKey> onOpen) {
    this.onOpen = onOpen;
    getStyleClass().add("heatmap");
  }

  /** Cells are kept while the headings are, and with them the keyboard's focus. */
  void show(Grid grid) {
    if (!grid.rows().equals(shown.rows()) || !grid.columns().equals(shown.columns())) {
      build(grid);
    }
    if (!grid.equals(shown)) {
      Iterator<Node> nodes = cells.iterator();
      grid.cells().stream().flatMap(List::stream).forEach(cell -> paint(nodes.next(), cell));
    }
    shown = grid;
  }

  private void build(Grid grid) {
    getChildren().clear();
    cells.clear();
    Views.flag(this, "crowded", grid.isCrowded());
    ColumnConstraints names = new ColumnConstraints();
    names.setMinWidth(USE_PREF_SIZE);
    names.setPrefWidth(grid.namesAbove() ? 0 : USE_COMPUTED_SIZE);
    getColumnConstraints().setAll(names);
    for (Heading heading : grid.columns()) {
      Label label = heading(heading);
      label.setMinWidth(USE_PREF_SIZE);
      add(label, getColumnConstraints().size(), 0);
      getColumnConstraints()
          .add(
              new ColumnConstraints(
                  USE_COMPUTED_SIZE,
                  USE_COMPUTED_SIZE,
                  Double.MAX_VALUE,
                  Priority.ALWAYS,
                  HPos.CENTER,
                  true));
    }
    for (int row = 0; row < grid.rows().size(); row++) {
      Label name = heading(grid.rows().get(row));
      name.setWrapText(true);
      name.setMinHeight(USE_PREF_SIZE);
      name.setMaxWidth(grid.namesAbove() ? WIDEST_LINE : WIDEST_NAME);
      int line = getRowCount();
      add(
          name,
          0,
          grid.namesAbove() ? line++ : line,
          grid.namesAbove() ? grid.columns().size() + 1 : 1,
          1);
      for (int column = 0; column < grid.columns().size(); column++) {
        cells.add(node(grid.cells().get(row).get(column)));
        add(cells.getLast(), column + 1, line);
      }
    }
  }

  private static Label heading(Heading heading) {
    Label label = Views.label(heading.text(), "heat-name");
    if (heading.face() != null) {
      label.setGraphic(new Avatar(heading.face(), "tiny"));
    }
    Views.describe(label, heading.name());
    return label;
  }

  private static Node node(Cell cell) {
    return switch (cell) {
      case Self _ -> Views.styled(new Region(), "heat-self");
      case Total _ -> Views.tag("", "heat-mean");
      case Judgement _ -> {
        Button button = Views.styled(new Button("", new FontIcon(Feather.MINUS)), "heat-cell");
        button.setMaxWidth(Double.MAX_VALUE);
        yield button;
      }
    };
  }

  private void paint(Node node, Cell cell) {
    if (cell instanceof Total total) {
      ((Label) node).setText(total.text());
    } else if (cell instanceof Judgement verdict && node instanceof Button button) {
      button.setId(verdict.id());
      Views.state(button, verdict.mark());
      ((FontIcon) button.getGraphic()).setIconCode(verdict.mark().icon);
      button.setAccessibleText(verdict.description() + ": " + Words.lower(verdict.mark()));
      button.setDisable(verdict.call() == null);
      button.setOnAction(_ -> Optional.ofNullable(verdict.call()).ifPresent(onOpen));
    }
  }
}
