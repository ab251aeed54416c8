package dev.consilium.desktop.run;

import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.kit.Backlinks;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.support.Markdown;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The problem as it was put, with its attachments and what links to the run. */
final class ProblemPane extends VBox {
  @FXML private FlowPane attached;

  private final MarkdownView text;

  ProblemPane(RunViewModel run, Links links, Previews previews, Runnable onResearch) {
    Views.load(this);
    text = Views.styled(new MarkdownView(links::follow), "reading");
    text.reset(Markdown.closed(run.spec().problem()));
    setVgrow(text, Priority.ALWAYS);
    Backlinks backlinks = new Backlinks(links);
    run.backlinks().subscribe(backlinks::show);
    getChildren().addAll(0, List.of(text, backlinks));
    run.spec()
        .material()
        .repository()
        .ifPresent(codebase -> attached.getChildren().add(Previews.chip(codebase, onResearch)));
    run.spec()
        .material()
        .attachments()
        .forEach(attachment -> attached.getChildren().add(previews.chip(attachment, null)));
  }

  void dispose() {
    text.dispose();
  }
}
