package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.run.CallKey;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Verdicts in a grid with any headings. A cell opens the call that gave its verdict. */
final class Heatmap extends GridPane {
  enum Mark {
    PENDING(Sign.NONE),
    VOTING(Sign.DOTS),
    APPROVE(Sign.TICK),
    CONCERNS(Sign.TRIANGLE),
    OBJECT(Sign.CROSS),
    ABSTAINED(Sign.SLASH);

    final Sign sign;

    Mark(Sign sign) {
      this.sign = sign;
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

  /** What eleven columns and a scroll bar leave of the narrowest inspector. */
  private static final double WIDEST_IN_CROWD = 76;

  private final Consumer<CallKey> onOpen;
  private final List<Node> cells = new ArrayList<>();
  private Grid shown = new Grid(List.of(), List.of(), List.of(), false, false);

  Heatmap(Consumer<CallKey> onOpen) {
    this.onOpen = onOpen;
    getStyleClass().add("heatmap");
    setOnKeyPressed(this::press);
  }

  /** A legend's entry for each verdict. */
  static List<Label> legend() {
    return Stream.of(Mark.APPROVE, Mark.CONCERNS, Mark.OBJECT)
        .map(
            mark -> {
              HeatCell sample = new HeatCell(3.4, _ -> {});
              sample.show(mark);
              sample.setMouseTransparent(true);
              return new Label(Words.lower(mark), sample);
            })
        .toList();
  }

  /** Cells are kept while the headings are, and with them the keyboard's focus. */
  void show(Grid grid) {
    boolean isNew = !grid.rows().equals(shown.rows()) || !grid.columns().equals(shown.columns());
    if (isNew) {
      build(grid);
    }
    List<Cell> before = shown.cells().stream().flatMap(List::stream).toList();
    List<Cell> now = grid.cells().stream().flatMap(List::stream).toList();
    IntStream.range(0, now.size())
        .filter(i -> isNew || !now.get(i).equals(before.get(i)))
        .forEach(i -> paint(cells.get(i), now.get(i)));
    if (cells.stream().noneMatch(cell -> cell.isFocusTraversable() && !cell.isDisabled())) {
      usable(0, 1).ifPresent(first -> first.setFocusTraversable(true));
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
      if (grid.namesAbove() && !heading.text().isEmpty()) {
        label.getStyleClass().add("stacked");
        setValignment(label, VPos.BOTTOM);
      }
      add(label, getColumnConstraints().size(), 0);
      getColumnConstraints()
          .add(
              new ColumnConstraints(
                  USE_COMPUTED_SIZE,
                  grid.isCrowded() ? 16 : 40,
                  Double.MAX_VALUE,
                  Priority.ALWAYS,
                  HPos.CENTER,
                  true));
    }
    for (int row = 0; row < grid.rows().size(); row++) {
      Label name = Views.styled(heading(grid.rows().get(row)), "heat-row");
      name.setWrapText(true);
      name.setMinHeight(USE_PREF_SIZE);
      name.setMaxWidth(
          grid.namesAbove() ? WIDEST_LINE : grid.isCrowded() ? WIDEST_IN_CROWD : WIDEST_NAME);
      int line = getRowCount();
      add(
          name,
          0,
          grid.namesAbove() ? line++ : line,
          grid.namesAbove() ? grid.columns().size() + 1 : 1,
          1);
      for (int column = 0; column < grid.columns().size(); column++) {
        cells.add(node(grid.cells().get(row).get(column), grid.isCrowded()));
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

  private Node node(Cell cell, boolean isCrowded) {
    return switch (cell) {
      case Self _ -> Views.styled(new Region(), "heat-self");
      case Total _ -> Views.tag("", "heat-mean");
      case Judgement _ -> new HeatCell(isCrowded ? 3.4 : 4.6, onOpen);
    };
  }

  private static void paint(Node node, Cell cell) {
    if (cell instanceof Total total) {
      ((Label) node).setText(total.text());
    } else if (cell instanceof Judgement verdict) {
      ((HeatCell) node).show(verdict);
    }
  }

  /** The grid is one stop for Tab, and the arrow keys move within it. */
  private void press(KeyEvent key) {
    if (key.isShortcutDown() || !(key.getTarget() instanceof HeatCell from)) {
      return;
    }
    int width = shown.columns().size();
    switch (key.getCode()) {
      case ENTER, SPACE -> from.open();
      case LEFT -> move(from, -1);
      case RIGHT -> move(from, 1);
      case UP -> move(from, -width);
      case DOWN -> move(from, width);
      default -> {
        return;
      }
    }
    key.consume();
  }

  private void move(HeatCell from, int step) {
    usable(cells.indexOf(from) + step, step)
        .ifPresent(
            to -> {
              from.setFocusTraversable(false);
              to.setFocusTraversable(true);
              to.requestFocus();
            });
  }

  private Optional<Node> usable(int start, int step) {
    return IntStream.iterate(start, i -> i >= 0 && i < cells.size(), i -> i + step)
        .mapToObj(cells::get)
        .filter(cell -> cell instanceof HeatCell && !cell.isDisabled())
        .findFirst();
  }
}
