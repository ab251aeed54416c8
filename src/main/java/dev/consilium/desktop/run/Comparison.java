package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.PanelState;
import dev.consilium.report.AnswerText;
import dev.consilium.report.CallText;
import dev.consilium.report.DecisionText;
import dev.consilium.run.CallKey;
import dev.consilium.support.Controls;
import dev.consilium.support.Markdown;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The panel's answer beside what one plain call of the chair's model said.
 *
 * @param lead invites that call, or says why it was lost
 * @param columns null until it has been made
 */
record Comparison(String lead, boolean canStart, @Nullable Columns columns) {
  record Columns(String panelTitle, String panel, String singleTitle, String single) {}

  static Comparison of(RunSnapshot snapshot) {
    PanelState run = snapshot.run();
    Optional<CallKey> call = new DecisionText(run).single();
    return new Comparison(
        call.map(run.lost()::get).map(Controls::removed).orElse(Messages.get("compare.lead")),
        run.status().isAnswered(),
        call.filter(asked -> !run.lost().containsKey(asked))
            .map(asked -> columnsOf(snapshot, asked))
            .orElse(null));
  }

  private static Columns columnsOf(RunSnapshot snapshot, CallKey single) {
    PanelState run = snapshot.run();
    DecisionText decision = new DecisionText(run);
    List<String> parts = snapshot.answerParts();
    return new Columns(
        Messages.get("compare.panel", decision.panelSize()),
        Markdown.join(
            AnswerText.essentials(run, parts.getFirst()), AnswerText.description(run, parts)),
        Messages.get("compare.single", decision.size(single)),
        StringUtils.defaultIfEmpty(new CallText(run).of(single), snapshot.draft(single)));
  }
}
