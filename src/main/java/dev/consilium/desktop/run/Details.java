package dev.consilium.desktop.run;

import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Citation;
import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.panel.Citations;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Answer;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.report.CallText;
import dev.consilium.report.OutcomeText;
import dev.consilium.run.CallKey;
import dev.consilium.run.Status;
import dev.consilium.support.Words;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Makes a run's references clickable, and opens what they lead to in a sheet. */
final class Details {
  private static final Pattern CODE_OR_REFERENCE =
      Pattern.compile(
          "(?<code>(?s:(?<fence>`{3,}+|~{3,}+).*?\\k<fence>)|`[^`\\n]*+`)|(?<quotation>"
              + Citations.MARK
              + ")|(?:"
              + Answer.REFERENCES
              + ")(?!\\()");
  private static final String LINK = "run:";

  private final RunActions actions;
  private final Desk desk;

  Details(RunActions actions) {
    this.actions = actions;
    desk = actions.desk();
  }

  private PanelState run() {
    return actions.frame().get().run();
  }

  /** A view whose links can lead into this run. */
  MarkdownView view(String... styles) {
    return Views.styled(new MarkdownView(this::follow, this::linked), styles);
  }

  private String linked(String markdown) {
    return CODE_OR_REFERENCE
        .matcher(markdown)
        .replaceAll(
            found -> {
              String text = found.group();
              if (found.group("quotation") != null) {
                String style = text.contains("NOT FOUND") ? "**" : "";
                text =
                    "("
                        + style
                        + "["
                        + StringUtils.substringBetween(text, ": ", ")")
                        + "]("
                        + LINK
                        + "Q"
                        + StringUtils.substringBetween(text, " ", ":")
                        + ")"
                        + style
                        + ")";
              } else if (found.group("code") == null) {
                text =
                    Arrays.stream(StringUtils.split(text, "[],; "))
                        .map(id -> exists(id) ? "[" + id + "](" + LINK + id + ")" : id)
                        .collect(joining(", ", "\\[", "\\]"));
              }
              return Matcher.quoteReplacement(text);
            });
  }

  private boolean exists(String id) {
    return run().findings().find(id).isPresent() || Solutions.analysis(run(), id).isPresent();
  }

  private void follow(String link) {
    String id = Strings.CS.removeStart(link, LINK);
    PanelState run = run();
    if (!link.startsWith(LINK)) {
      desk.follow(link);
    } else if (id.matches("Q[1-9]\\d{0,4}")) {
      run.citations().all().stream()
          .skip(Integer.parseInt(id.substring(1)) - 1L)
          .findFirst()
          .ifPresent(this::open);
    } else if (Solutions.analysis(run, id).isPresent()) {
      show(
          Messages.get("details.solution", run.spec().label(id), id),
          new CallText(run).revised(id));
    } else {
      run.findings().find(id).ifPresent(this::open);
    }
  }

  private void open(Citation citation) {
    run().spec().material().attachments().stream()
        .filter(attachment -> attachment.name().equals(citation.file()))
        .findFirst()
        .ifPresentOrElse(
            attachment ->
                new Previews(desk.consilium()::attachments, desk.background(), desk.overlays())
                    .open(
                        attachment,
                        citation.place(),
                        StringUtils.capitalize(citation.verdict())
                            + ": “"
                            + citation.quotation()
                            + "”"),
            () -> desk.overlays().notify(Messages.get("details.noFile", citation.file())));
  }

  void open(CallKey call) {
    Frame now = actions.frame().get();
    String text = now.isActive(call) ? now.draft(call) : new CallText(now.run()).of(call);
    show(
        OutcomeText.describe(now.run().spec(), call),
        text.isEmpty() ? Messages.get("details.nothing") : text);
  }

  void open(Finding finding) {
    String title =
        Messages.get(
            "details.finding",
            finding.id(),
            Words.lower(finding.severity()),
            OutcomeText.fate(finding));
    String text = new CallText(run()).finding(finding);
    if (finding.open() && run().status() != Status.RUNNING) {
      show(
          title,
          text,
          Views.button(Messages.get("steer.dismissMore"), () -> actions.dismiss(finding), "small"));
    } else {
      show(title, text);
    }
  }

  private void show(String title, String markdown, Button... buttons) {
    MarkdownView view = view("reading");
    view.reset(markdown);
    VBox body = new VBox(view);
    VBox.setVgrow(view, Priority.ALWAYS);
    if (buttons.length > 0) {
      body.getChildren().add(Views.styled(new HBox(buttons), "button-row", "sheet-footer"));
    }
    long lines =
        markdown.lines().mapToLong(line -> line.isBlank() ? 0 : 1 + line.length() / 80).sum();
    desk.overlays()
        .open(
            title,
            body,
            680,
            Math.clamp(130 + lines * 27 + buttons.length * 54L, 200, 680),
            view::dispose);
  }
}
