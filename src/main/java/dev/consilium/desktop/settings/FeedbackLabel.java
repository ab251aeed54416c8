package dev.consilium.desktop.settings;

import dev.consilium.support.Words;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;

/** Shows {@link Feedback} in its colour, and takes no space while there is none. */
public final class FeedbackLabel extends Label {
  public FeedbackLabel() {
    setWrapText(true);
    setMinHeight(USE_PREF_SIZE);
    managedProperty().bind(textProperty().isNotEmpty());
  }

  void bind(ObservableValue<Feedback> feedback) {
    feedback.subscribe(
        now -> {
          setText(now.text());
          getStyleClass().setAll("label", Words.lower(now.tone()));
        });
  }
}
