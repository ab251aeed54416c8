package dev.consilium.desktop.composer;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.support.Words;
import java.util.function.Function;
import javafx.fxml.FXML;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;

/** The row of choices under the problem. */
final class PanelOptions extends HBox {
  @FXML private MenuButton rules;
  @FXML private MenuButton providers;
  @FXML private ToggleButton team;

  PanelOptions(OptionsViewModel model) {
    Views.load(this);
    ExpertPicker picker = new ExpertPicker(model.experts());
    getChildren().addFirst(picker);
    bindRules(model);
    bindProvider(model.provider());
    Views.hintHelp(team);
    team.disableProperty().bind(model.quick());
    model
        .quick()
        .subscribe(
            quick -> {
              Views.show(picker, !quick);
              Views.show(rules, !quick);
            });
  }

  private void bindRules(OptionsViewModel model) {
    rules.textProperty().bind(model.rules());
    new Choice<>(
            rules,
            Messages.get("composer.rounds"),
            model.rounds(),
            count -> Words.count(count, "round"))
        .offer(OptionsViewModel.ROUNDS);
    new Choice<>(rules, Messages.get("composer.threshold"), model.threshold(), Function.identity())
        .offer(OptionsViewModel.THRESHOLDS);
  }

  private void bindProvider(ProviderViewModel model) {
    Choice<String> choice =
        new Choice<>(providers, Messages.get("welcome.vendor"), model.chosen(), model::name);
    model.choices().subscribe(choice::offer);
    providers.textProperty().bind(model.label());
    providers.disableProperty().bind(model.team());
    team.selectedProperty().bindBidirectional(model.team());
    model.canTeam().subscribe(can -> Views.show(team, can));
  }
}
