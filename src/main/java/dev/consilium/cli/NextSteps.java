package dev.consilium.cli;

import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reopening;
import dev.consilium.panel.steps.Steps;
import java.util.ArrayList;
import java.util.List;

/** What the user can do with a run that has ended, each as the command that does it. */
final class NextSteps {
  private NextSteps() {}

  static List<String> of(PanelState run) {
    String id = run.spec().id();
    String resume = "consult resume " + id;
    List<String> lines = new ArrayList<>();
    if (!run.unsavedWarning().isEmpty()) {
      lines.add(run.unsavedWarning());
    }
    if (!run.status().isAnswered()) {
      lines.addAll(List.of(run.reason(), "To go on: " + resume));
    }
    FixText.of(run).ifPresent(lines::add);
    if (run.status().isAnswered() && run.unsavedWarning().isEmpty()) {
      lines.add("To ask about it: consult ask --memory-session " + id + " \"...\"");
      Steps.FRAME.openQuestions(run).stream()
          .findFirst()
          .ifPresent(
              open ->
                  lines.add(
                      "To answer the panel: "
                          + resume
                          + " --answer \""
                          + Steps.FRAME.of(run).number(open)
                          + "=...\""));
      if (!Steps.NOTES.of(run).assumptions().isEmpty()) {
        lines.add("To correct an assumption: " + resume + " --correct \"1=...\"");
      }
      run.findings().objections().stream()
          .findFirst()
          .ifPresent(
              open ->
                  lines.add(
                      "To dismiss an objection: "
                          + resume
                          + " --dismiss \""
                          + open.id()
                          + "=...\""));
      Steps.FRAME
          .missingExpert(run)
          .ifPresent(
              expert ->
                  lines.add("To seat the missing expert: " + resume + " --add-expert " + expert));
      lines.add("To record the decision: consult decide " + id + " accepted");
    }
    Reopening.retryableSpeakers(run)
        .forEach(
            speaker ->
                lines.add(
                    "To retry %s: %s --seat %s"
                        .formatted(run.spec().label(speaker), resume, run.spec().name(speaker))));
    return lines;
  }
}
