package dev.consilium.desktop.run;

import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.kit.Backlinks;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Markdown;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The problem as it was put, with its attachments and what links to the run. */
final class ProblemPane extends VBox {
  private final MarkdownView text;
  private final Backlinks backlinks;
  private final Runnable reloading;

  ProblemPane(Desk desk, RunSpec spec) {
    text = Views.styled(new MarkdownView(desk::follow), "reading");
    text.reset(Markdown.closed(spec.problem()));
    backlinks = new Backlinks(desk.links());
    reloading =
        () ->
            desk.fetch(
                () -> desk.consilium().sessions().linksTo(spec.id()), backlinks::show, _ -> {});
    FlowPane chips = Views.styled(new FlowPane(6, 6), "sheet-body");
    spec.material()
        .attachments()
        .forEach(
            attachment ->
                chips
                    .getChildren()
                    .add(
                        new Previews(
                                desk.consilium()::attachments, desk.background(), desk.overlays())
                            .chip(attachment, null)));
    ScrollPane scroll = new ScrollPane(chips);
    scroll.setFitToWidth(true);
    scroll.setMaxHeight(220);
    getStyleClass().add("problem-text");
    setVgrow(text, Priority.ALWAYS);
    getChildren().addAll(text, backlinks, scroll);
    reload();
  }

  void reload() {
    reloading.run();
  }

  void dispose() {
    text.dispose();
  }
}
