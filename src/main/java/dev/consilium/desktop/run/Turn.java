package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * What the views of one run in a thread share.
 *
 * @param onQuote is given the id of a run, and a passage of it that the user wants to ask about
 */
record Turn(
    RunViewModel run,
    SteeringViewModel steering,
    QuestionsViewModel questions,
    DetailSheets sheets,
    RunPages pages,
    BiConsumer<String, String> onQuote) {

  String id() {
    return run.spec().id();
  }

  /** A text of this run in the thread. {@code onLink} hears of each link that is followed. */
  MarkdownView text(Consumer<String> onLink) {
    MarkdownView text = sheets.flowing(onLink);
    text.offerForSelection(
        Messages.get("thread.askAbout"), passage -> onQuote.accept(id(), passage));
    return text;
  }

  void copy(String markdown) {
    Views.copy(markdown);
    pages.overlays().notify(Messages.get("answer.copied"));
  }
}
