package dev.consilium.desktop.kit;

import dev.consilium.sessions.Wikilinks;
import dev.consilium.support.Markdown;
import java.util.function.Consumer;

/** Where a click leads: to the browser, or to a stored run or room by its id. */
public record Links(Consumer<String> browser, Consumer<String> navigator) {
  /** Starts a link to a stored run or room. */
  public static final String TO_ENTRY = "entry:";

  /** Opens a link that the user clicked, if it leads to the web or to something stored. */
  public void follow(String link) {
    if (Markdown.isWebLink(link)) {
      browser.accept(link);
    } else if (link.startsWith(TO_ENTRY)) {
      navigator.accept(Wikilinks.id(link.substring(TO_ENTRY.length())));
    }
  }
}
