package dev.consilium.desktop.run;

import dev.consilium.attachments.Attachment;
import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.kit.Backlinks;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.run.Material;
import java.util.List;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** The problem as it was put, with its attachments and what links to the run. */
final class ProblemPane extends VBox {
  private static final int SHOWN_AT_FIRST = 5;

  private final Bubble text;
  private final FlowPane attached = Views.styled(new FlowPane(6, 6), "attached");
  private final Previews previews;

  ProblemPane(Turn turn) {
    getStyleClass().add("problem-text");
    previews = turn.pages().previews();
    Material material = turn.run().spec().material();
    text = new Bubble(turn.run().spec().problem(), turn.pages().links());
    Backlinks backlinks = new Backlinks(turn.pages().links());
    turn.run().backlinks().subscribe(backlinks::show);
    getChildren().addAll(text, attached, backlinks);
    material
        .repository()
        .ifPresent(
            codebase ->
                attached.getChildren().add(Previews.chip(codebase, turn.sheets()::openResearch)));
    list(material.attachments(), SHOWN_AT_FIRST);
    Views.show(attached, !attached.getChildren().isEmpty());
  }

  private void list(List<Attachment> files, int most) {
    files.stream()
        .limit(most)
        .forEach(file -> attached.getChildren().add(previews.chip(file, null)));
    if (files.size() > most) {
      attached
          .getChildren()
          .add(
              Views.button(
                  Messages.get("attach.more", files.size() - most),
                  () -> {
                    attached.getChildren().removeLast();
                    list(files.subList(most, files.size()), files.size());
                  },
                  "option"));
    }
  }

  Bubble bubble() {
    return text;
  }
}
