package dev.consilium.desktop.attach;

import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Views;
import dev.consilium.support.Controls;
import java.util.List;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Chooses the change to review: none, the uncommitted work, or a branch against its base. */
final class ChangeMenu extends MenuButton {
  private final RepositoryViewModel model;
  private final Overlays overlays;

  ChangeMenu(RepositoryViewModel model, Overlays overlays) {
    this.model = model;
    this.overlays = overlays;
    setId("change");
    getStyleClass().addAll("option", "change");
    setGraphic(new FontIcon(Feather.GIT_PULL_REQUEST));
    setMnemonicParsing(false);
    setPopupSide(Side.TOP);
    getItems()
        .addAll(
            Views.item(Messages.get("change.none"), () -> model.review(null)),
            Views.item(Messages.get("change.uncommitted"), () -> model.review("")),
            Views.item(Messages.get("change.branch") + "…", () -> model.withBranches(this::ask)));
  }

  void show(@Nullable String range) {
    setText(
        range == null
            ? Messages.get("change.choose")
            : range.isEmpty()
                ? Messages.get("change.uncommitted")
                : Controls.removed(BranchesViewModel.describe(range)));
    Views.flag(this, "chosen", range != null);
  }

  private void ask(BranchesViewModel branches) {
    VBox form =
        new VBox(
            8,
            new Form.Row(
                Messages.get("change.branchName"), picker("branch", branches.all, branches.branch)),
            new Form.Row(Messages.get("change.base"), picker("base", branches.all, branches.base)),
            Views.wrapped(
                branches.all.size() < 2
                    ? Messages.get("change.oneBranch")
                    : Messages.get("change.branchNote"),
                "quiet"));
    overlays
        .ask(
            Messages.get("change.branch"),
            form,
            Messages.get("change.use"),
            () -> model.review(branches.range()))
        .disableProperty()
        .bind(branches.isPair.not());
  }

  private static Node picker(String id, List<String> names, StringProperty chosen) {
    ComboBox<String> picker = new ComboBox<>(FXCollections.observableList(names));
    picker.setId(id);
    // Not the width of its longest name.
    picker.setPrefWidth(200);
    picker.setMaxWidth(Double.MAX_VALUE);
    picker.valueProperty().bindBidirectional(chosen);
    return picker;
  }
}
