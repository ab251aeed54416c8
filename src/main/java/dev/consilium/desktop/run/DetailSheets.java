package dev.consilium.desktop.run;

import dev.consilium.Runs;
import dev.consilium.attachments.Citation;
import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.report.CostText;
import dev.consilium.report.Points;
import dev.consilium.run.CallKey;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** Opens whatever is clicked in a run, in a sheet. */
record DetailSheets(
    Supplier<RunSnapshot> snapshots,
    Runs runs,
    Consumer<Finding> onDismiss,
    Links links,
    Previews previews,
    Overlays overlays) {
  /** A view whose links can lead into this run. */
  MarkdownView view(String... styles) {
    return Views.styled(new MarkdownView(this::follow, this::linked), styles);
  }

  /** As {@link #view}, for the thread. {@code onLink} also hears of each link that is followed. */
  MarkdownView flowing(Consumer<String> onLink) {
    return MarkdownView.flowing(onLink.andThen(this::follow), this::linked);
  }

  private String linked(String markdown) {
    return references().linked(markdown);
  }

  void openCost() {
    show(new Detail(Messages.get("run.cost"), CostText.of(snapshots.get().run()), List.of()));
  }

  void openSent() {
    SentPane sent = new SentPane(snapshots.get().run(), runs, previews.background());
    overlays.open(Messages.get("run.sentHint"), sent, 860, 680, sent::dispose);
  }

  void open(CallKey call) {
    show(Detail.of(snapshots.get(), call));
  }

  void open(Points.Point point) {
    show(Detail.of(snapshots.get().run(), point));
  }

  void openCases() {
    show(Detail.ofCases(snapshots.get().run()));
  }

  void openResearch() {
    show(
        new Detail(
            Messages.get("research.title"), new ResearchText(snapshots.get()).ofAll(), List.of()));
  }

  private void openLooks(String seat) {
    RunSnapshot now = snapshots.get();
    show(
        new Detail(
            Messages.get("research.titleOf", now.run().spec().label(seat)),
            new ResearchText(now).of(seat),
            List.of()));
  }

  private References references() {
    return new References(snapshots.get().run());
  }

  /** At most one of these knows the link. */
  private void follow(String link) {
    references().citation(link).ifPresent(this::showPlace);
    references().detail(link).ifPresent(this::show);
    references().looks(link).ifPresent(this::openLooks);
    References.place(link).ifPresent(place -> showLines(place, 0, ""));
    links.follow(link);
  }

  private void showPlace(Citation citation) {
    String caption =
        StringUtils.capitalize(citation.verdict())
            + (citation.quotation().isEmpty() ? "" : ": “" + citation.quotation() + "”");
    // One that quotes nothing and gives no line is taken to start at the first.
    boolean namesLines =
        citation.check() == Citation.Check.FOUND
            || (citation.check() == Citation.Check.UNCHECKABLE && citation.place() > 1);
    references()
        .quotedIn(citation)
        .ifPresentOrElse(
            attachment -> previews.open(attachment, citation, caption),
            () ->
                showLines(
                    new StoredLines.Place(citation.file(), citation.place()),
                    namesLines ? Math.max(citation.place(), citation.lastLine()) : 0,
                    caption));
  }

  private void showLines(StoredLines.Place place, int lastCited, String caption) {
    PanelState run = snapshots.get().run();
    String absence =
        run.spec().material().repository().isPresent()
            ? Messages.get("details.notRead", place.file())
            : Messages.get("details.noFile", place.file());
    previews
        .background()
        .fetch(
            () -> StoredLines.of(run, place, lastCited),
            found ->
                found.ifPresentOrElse(
                    lines -> previews.open(place.file(), lines.listing(), caption, lines.version()),
                    () -> overlays.notify(absence)));
  }

  private void show(Detail detail) {
    MarkdownView view = view("reading");
    view.reset(detail.markdown());
    VBox body = new VBox(view);
    VBox.setVgrow(view, Priority.ALWAYS);
    long height =
        130
            + 27
                * detail
                    .markdown()
                    .lines()
                    .mapToLong(line -> line.isBlank() ? 0 : 1 + line.length() / 80)
                    .sum();
    if (!detail.dismissible().isEmpty()) {
      body.getChildren().add(dismissals(detail.dismissible()));
      height += 54;
    }
    overlays.open(detail.title(), body, 680, Math.clamp(height, 200, 680), view::dispose);
  }

  private Node dismissals(List<Finding> findings) {
    FlowPane row = Views.styled(new FlowPane(8, 8), "button-row", "sheet-footer");
    for (Finding finding : findings) {
      String text =
          findings.size() == 1
              ? Messages.get("steer.dismissMore")
              : Messages.get("steer.dismissTitle", finding.id()) + "…";
      row.getChildren().add(Views.button(text, () -> onDismiss.accept(finding), "small"));
    }
    return row;
  }
}
