package dev.consilium.desktop.shell;

import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.kit.ActionCard;
import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.support.Words;
import javafx.fxml.FXML;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The empty window: an invitation, and example problems. */
final class StartPage extends VBox {
  @FXML private HBox faces;
  @FXML private HBox examples;

  StartPage(ExpertCatalog catalog, Composer composer) {
    Views.load(this);
    catalog.experts().stream()
        .limit(10)
        .forEach(expert -> faces.getChildren().add(new Avatar(expert)));
    example(
        composer,
        Feather.DATABASE,
        "default",
        Messages.get("example.shard.title"),
        Messages.get("example.shard.text"));
    example(
        composer,
        Feather.GIT_BRANCH,
        "architecture",
        Messages.get("example.split.title"),
        Messages.get("example.split.text"));
    example(
        composer,
        Feather.KEY,
        "security_focused",
        Messages.get("example.tokens.title"),
        Messages.get("example.tokens.text"));
  }

  private void example(Composer composer, Feather icon, String set, String title, String text) {
    examples
        .getChildren()
        .add(
            new ActionCard(
                icon, title, Words.excerpt(text, 105), () -> composer.propose(text, set)));
  }
}
