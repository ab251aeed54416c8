package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Messages;

/** A line under a control that says how its work is going. */
record Feedback(String text, Tone tone) {
  /** Each is the name of a style class. */
  enum Tone {
    QUIET,
    WORKING,
    CAUTION,
    ERROR
  }

  static Feedback note(String text) {
    return new Feedback(text, Tone.QUIET);
  }

  static Feedback checking() {
    return note(Messages.get("settings.testing"));
  }

  static Feedback success(String text) {
    return new Feedback(text, Tone.WORKING);
  }

  static Feedback warning(String text) {
    return new Feedback(text, Tone.CAUTION);
  }

  static Feedback failure(String text) {
    return new Feedback(text, Tone.ERROR);
  }
}
