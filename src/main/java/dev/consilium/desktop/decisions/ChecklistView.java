package dev.consilium.desktop.decisions;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** One decision's guessed assumptions, each with a box to tick once it is found to hold. */
final class ChecklistView extends VBox {
  private final Checklist checklist;
  private final Runnable onStored;
  private final Label heading = Views.label("", "footnote");
  private final Map<Checklist.Item, CheckBox> boxes = new LinkedHashMap<>();

  ChecklistView(Checklist checklist, Runnable onStored) {
    this.checklist = checklist;
    this.onStored = onStored;
    getStyleClass().add("unchecked");
  }

  void show(List<Checklist.Item> items) {
    Views.show(this, !items.isEmpty());
    // The same boxes stay, and with them the focus.
    if (!items.equals(List.copyOf(boxes.keySet()))) {
      boxes.clear();
      items.forEach(item -> boxes.put(item, box(item)));
      getChildren().setAll(heading);
      getChildren().addAll(boxes.values());
    }
    showTicks();
  }

  private CheckBox box(Checklist.Item item) {
    CheckBox box = new CheckBox(Words.excerpt(item.text(), 240));
    box.setMnemonicParsing(false);
    box.setWrapText(true);
    box.setOnAction(
        _ -> {
          checklist.tick(
              item,
              box.isSelected(),
              () -> {
                showTicks();
                onStored.run();
              });
          showTicks();
        });
    return box;
  }

  private void showTicks() {
    boxes.forEach((item, box) -> box.setSelected(checklist.isTicked(item)));
    int left = (int) boxes.values().stream().filter(box -> !box.isSelected()).count();
    heading.setText(
        left == 0
            ? Messages.get("decisions.allChecked")
            : Messages.get("decisions.unchecked", Words.count(left, "assumption")));
  }
}
