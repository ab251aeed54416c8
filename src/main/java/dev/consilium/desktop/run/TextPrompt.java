package dev.consilium.desktop.run;

import javafx.beans.property.StringProperty;

/**
 * A request for one line of text. What is typed into {@code text} is kept until sending it
 * succeeds.
 */
record TextPrompt(String title, String hint, String button, StringProperty text, Runnable send) {}
