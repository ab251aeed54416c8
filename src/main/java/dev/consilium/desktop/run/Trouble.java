package dev.consilium.desktop.run;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.models.Activity;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reopening;
import dev.consilium.run.CallKey;
import dev.consilium.run.Status;
import dev.consilium.support.Controls;
import dev.consilium.support.Words;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * What has gone wrong with a run, and what can be done about it. The text is empty if nothing has.
 */
record Trouble(String text, boolean failed, List<Remedy> remedies) {
  /** Retries one speaker's lost calls or, with no speaker, resumes the run. */
  record Remedy(String label, String speaker) {
    boolean resumes() {
      return speaker.isEmpty();
    }
  }

  /** The rest are offered as these are dealt with. */
  private static final int MOST_REMEDIES = 3;

  static Trouble of(RunSnapshot snapshot) {
    PanelState run = snapshot.run();
    String losses =
        snapshot.isRunning() || !run.isPartial()
            ? ""
            : Messages.get("trouble.partial", Words.count(run.losses().size(), "call"));
    String text =
        String.join(
            " ",
            Controls.removed(StringUtils.defaultIfEmpty(run.reason(), losses)),
            retry(snapshot),
            run.unsavedWarning());
    return new Trouble(text.strip(), run.status() == Status.FAILED, remediesFor(run));
  }

  /**
   * One call that is waiting to be made again, the chair's for choice. The panels show the rest.
   */
  private static String retry(RunSnapshot snapshot) {
    return snapshot
        .active()
        .sorted(comparing(CallKey::isChair).reversed().thenComparing(CallKey::speaker))
        .flatMap(
            call -> {
              Activity now = requireNonNull(snapshot.activity().get(call));
              String who =
                  call.isChair()
                      ? Messages.get("trouble.chair")
                      : snapshot.run().spec().label(call.speaker());
              return now
                  .retryNotice()
                  .map(notice -> Messages.get("trouble.waiting", who, notice, now.trouble()))
                  .stream();
            })
        .findFirst()
        .map(Controls::removed)
        .orElse("");
  }

  private static List<Remedy> remediesFor(PanelState run) {
    if (!run.reason().isEmpty()) {
      return List.of(new Remedy(Messages.get("run.resume"), ""));
    }
    return Reopening.retryableSpeakers(run).stream()
        .limit(MOST_REMEDIES)
        .map(
            speaker ->
                new Remedy(Messages.get("trouble.retry", run.spec().label(speaker)), speaker))
        .toList();
  }
}
