package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.run.FindingsViewModel.Grouping;
import dev.consilium.desktop.run.FindingsViewModel.Item;
import dev.consilium.desktop.run.FindingsViewModel.Row;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Severity;
import dev.consilium.report.Points;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.Property;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** The list of a run's findings, under its filters. */
final class FindingsPane extends VBox {
  @FXML private TextField findingWords;
  @FXML private ToggleButton openOnly;
  @FXML private MenuButton bySeverity;
  @FXML private MenuButton byExpert;
  @FXML private MenuButton grouping;
  @FXML private HBox filtered;
  @FXML private Label shown;
  @FXML private Label nothing;
  @FXML private ListView<Item> findings;

  private final FindingsViewModel model;

  FindingsPane(PanelState run, Consumer<Points.Point> onOpen) {
    model = new FindingsViewModel(run);
    Views.load(this);
    findingWords.textProperty().bindBidirectional(model.words);
    openOnly.selectedProperty().bindBidirectional(model.openOnly);
    filter(
        bySeverity,
        model.severity,
        List.of(Severity.values()).reversed(),
        severity -> StringUtils.capitalize(Words.lower(severity)),
        Messages.get("findings.anySeverity"));
    filter(
        byExpert,
        model.expert,
        run.spec().seats().stream().map(Seat::letter).toList(),
        run.spec()::label,
        Messages.get("findings.anyExpert"));
    offer(grouping, model.grouping, List.of(Grouping.values()), FindingsPane::name);
    model
        .hidden()
        .subscribe(
            count -> {
              shown.setText(count);
              Views.show(filtered, !count.isEmpty());
              nothing.setText(
                  count.isEmpty()
                      ? Messages.get("inspector.noFindings")
                      : Messages.get("findings.noMatch"));
            });
    model.items().subscribe(this::list);
    Stream.of(model.words, model.openOnly, model.severity, model.expert, model.grouping)
        .forEach(choice -> choice.subscribe(() -> findings.scrollTo(0)));
    findings.setCellFactory(_ -> new FindingCell(model::plain, onOpen));
    findings.setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ENTER
              && !key.isShortcutDown()
              && findings.getSelectionModel().getSelectedItem() instanceof Row row) {
            onOpen.accept(row.point());
          }
        });
  }

  void show(PanelState run) {
    model.update(run);
  }

  /** The selection stays on its finding while others arrive. */
  private void list(List<Item> items) {
    Item selected = findings.getSelectionModel().getSelectedItem();
    findings.getItems().setAll(items);
    if (selected instanceof Row before) {
      int number = before.point().lead().number();
      items.stream()
          .filter(item -> item instanceof Row row && row.point().lead().number() == number)
          .findFirst()
          .ifPresentOrElse(
              findings.getSelectionModel()::select, findings.getSelectionModel()::clearSelection);
    }
  }

  private static <T> void filter(
      MenuButton menu,
      Property<Optional<T>> chosen,
      List<T> values,
      Function<T, String> name,
      String any) {
    offer(
        menu,
        chosen,
        Stream.concat(Stream.of(Optional.<T>empty()), values.stream().map(Optional::of)).toList(),
        value -> value.map(name).orElse(any));
    chosen.subscribe(value -> Views.flag(menu, "filtering", value.isPresent()));
  }

  private static <T> void offer(
      MenuButton menu, Property<T> chosen, List<T> values, Function<T, String> name) {
    ToggleGroup group = new ToggleGroup();
    for (T value : values) {
      RadioMenuItem item = new RadioMenuItem(name.apply(value));
      item.setMnemonicParsing(false);
      item.setToggleGroup(group);
      item.setOnAction(_ -> chosen.setValue(value));
      menu.getItems().add(item);
    }
    chosen.subscribe(
        value -> {
          menu.setText(name.apply(value));
          group.selectToggle(group.getToggles().get(values.indexOf(value)));
        });
  }

  private static String name(Grouping grouping) {
    return switch (grouping) {
      case POINT -> Messages.get("findings.byPoint");
      case SOLUTION -> Messages.get("findings.bySolution");
      case SEVERITY -> Messages.get("findings.bySeverity");
      case RAISER -> Messages.get("findings.byRaiser");
    };
  }

  @FXML
  void clearFilters() {
    model.clearFilters();
    findings.requestFocus();
  }
}
