package dev.consilium.desktop.run;

import dev.consilium.panel.Citations;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.run.CallKey;
import dev.consilium.support.Markdown;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which page of one expert's panel is in view, and its text. It follows the run until the user
 * chooses. For any thread.
 */
final class ExpertViewModel {
  record Content(ExpertText.Page page, String markdown, boolean isStreaming) {}

  /**
   * All that an ended call's text is made from. A retry can change any of it, under the same key.
   */
  private record Ingredients(
      @Nullable Reply reply, @Nullable String loss, List<Finding> findings, Citations citations) {
    static Ingredients of(PanelState run, CallKey call) {
      return new Ingredients(
          run.replies().get(call),
          run.lost().get(call),
          run.findings().from(call),
          run.citations());
    }
  }

  private record Written(Ingredients from, String markdown) {}

  private final String seat;
  private final Map<CallKey, Written> written = new HashMap<>();
  private ExpertText.Page page = ExpertText.Page.ANALYSIS;
  private boolean followsTheRun = true;
  private boolean researchIsHeld;

  ExpertViewModel(String seat) {
    this.seat = seat;
  }

  synchronized void choose(ExpertText.Page chosen) {
    followsTheRun = false;
    page = chosen;
  }

  /** The page is never turned while it is being read. */
  synchronized Content update(RunSnapshot snapshot, boolean isBeingRead) {
    ExpertText said = new ExpertText(snapshot, seat);
    if (followsTheRun && !isBeingRead) {
      page =
          snapshot.isRunning() && !snapshot.run().deliberation().isDecided()
              ? said.livePage().orElse(page)
              : ExpertText.Page.ANALYSIS;
    }
    String draft = said.draft(page);
    Stream<String> settled = said.settled(page).stream().map(call -> textOf(said, call));
    boolean isResearching = !said.hasAnalysis();
    researchIsHeld |= isResearching && isBeingRead;
    String research =
        page == ExpertText.Page.ANALYSIS ? said.research(isResearching || researchIsHeld) : "";
    boolean grows =
        !draft.isEmpty() || (!research.isEmpty() && isResearching && snapshot.isRunning());
    return new Content(page, Markdown.join(research, Markdown.join(settled), draft), grows);
  }

  /** Making a model's text safe means parsing it, which is too slow to repeat at every painting. */
  private String textOf(ExpertText said, CallKey call) {
    Ingredients now = Ingredients.of(said.snapshot().run(), call);
    Written known = written.get(call);
    if (known == null || !known.from().equals(now)) {
      known = new Written(now, said.of(call));
      written.put(call, known);
    }
    return known.markdown();
  }
}
