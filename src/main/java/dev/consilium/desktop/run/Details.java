package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.report.CallText;
import dev.consilium.run.CallKey;
import dev.consilium.run.Finding;
import dev.consilium.run.Outcome;
import dev.consilium.support.Words;
import java.util.function.Supplier;

/** Opens one review, vote or finding in a sheet. */
final class Details {
  private final Desk desk;
  private final Supplier<Frame> frame;

  Details(Desk desk, Supplier<Frame> frame) {
    this.desk = desk;
    this.frame = frame;
  }

  void open(CallKey call) {
    Frame now = frame.get();
    String text = now.isActive(call) ? now.draft(call) : new CallText(now.run()).of(call);
    show(
        Outcome.describe(now.run().spec(), call),
        text.isEmpty() ? Messages.get("details.nothing") : text);
  }

  void open(Finding finding) {
    show(
        Messages.get(
            "details.finding",
            finding.id(),
            Words.lower(finding.severity()),
            Outcome.fate(finding)),
        new CallText(frame.get().run()).finding(finding));
  }

  private void show(String title, String markdown) {
    MarkdownView view = new MarkdownView(desk::follow);
    view.reset(markdown);
    long lines =
        markdown.lines().mapToLong(line -> line.isBlank() ? 0 : 1 + line.length() / 80).sum();
    desk.overlays()
        .open(
            title,
            Views.styled(view, "reading"),
            680,
            Math.clamp(130 + lines * 27, 200, 640),
            view::dispose);
  }
}
