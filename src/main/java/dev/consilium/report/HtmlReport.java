package dev.consilium.report;

import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Citation;
import dev.consilium.attachments.Excerpt;
import dev.consilium.panel.Evidence;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Revision;
import dev.consilium.support.Markdown;
import dev.consilium.support.Resources;
import java.util.Base64;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringEscapeUtils;
import org.commonmark.node.Node;
import org.commonmark.renderer.html.HtmlRenderer;

/** One self-contained page. It has no script, and its policy forbids loading anything. */
final class HtmlReport implements RunReport.Figures {

  private static final Mustache.Compiler TEMPLATES =
      Mustache.compiler().withEscaper(StringEscapeUtils::escapeXml10).emptyStringIsFalse(true);

  record Article(
      String id, String heading, List<PageLinks.Section> sections, List<String> blocks) {}

  record Quoted(String anchor, String place, String text) {}

  record Row(String label, List<Heatmap.Cell> cells) {}

  record Change(String caption, boolean code, List<Marked> spans) {}

  record Marked(String tag, String text) {}

  private final Attachments attachments;

  private final PageLinks links;

  /**
   * Compared by identity, so that no text from a model can pass for one. Each is filled in once
   * every link's target is known.
   */
  private final IdentityHashMap<String, Figure> figures = new IdentityHashMap<>();

  /** {@code section} is its heading, or empty. */
  private record Figure(String template, String section, Supplier<Map<String, ?>> values) {}

  private HtmlReport(Attachments attachments, PageLinks links) {
    this.attachments = attachments;
    this.links = links;
  }

  static HtmlRenderer.Builder renderer() {
    return HtmlRenderer.builder()
        .extensions(Markdown.EXTENSIONS)
        .escapeHtml(true)
        .sanitizeUrls(true)
        .softbreak("<br>");
  }

  static String of(String title, List<PanelState> runs, boolean full, Attachments attachments) {
    List<String> ids = runs.stream().map(run -> run.spec().id()).toList();
    List<Article> articles =
        runs.stream()
            .map(
                run ->
                    new HtmlReport(
                            attachments,
                            new PageLinks(
                                run.spec().id(),
                                ids.stream().filter(id -> !id.equals(run.spec().id())).toList()))
                        .article(run, full))
            .toList();
    return fill("report", Map.of("title", title, "runs", articles));
  }

  static String ofMarkdown(String title, String markdown) {
    return fill(
        "report",
        Map.of("title", title, "room", renderer().build().render(Markdown.parse(markdown))));
  }

  private static String fill(String template, Map<String, ?> values) {
    return TEMPLATES.compile(Resources.text(HtmlReport.class, template + ".html")).execute(values);
  }

  private Article article(PanelState run, boolean full) {
    List<Supplier<String>> read =
        new RunReport(run, this).blocks(full).stream().map(this::read).toList();
    List<String> blocks = read.stream().map(Supplier::get).toList();
    // The title and the date come before the contents.
    return new Article(
        run.spec().id(),
        blocks.get(0) + blocks.get(1),
        links.sections(),
        blocks.subList(2, blocks.size()));
  }

  private Supplier<String> read(String block) {
    Figure figure = figures.get(block);
    if (figure == null) {
      Node document = links.read(block);
      return () -> links.render(document);
    }
    String heading =
        figure.section().isEmpty()
            ? ""
            : "<h2 id=\"" + links.section(figure.section()) + "\">" + figure.section() + "</h2>\n";
    return () -> heading + fill(figure.template(), figure.values().get());
  }

  private String figure(String template, Map<String, ?> values) {
    return figure(new Figure(template, "", () -> values));
  }

  private String figure(Figure figure) {
    String standIn = "figure " + figures.size();
    figures.put(standIn, figure);
    return standIn;
  }

  @Override
  public String heatmap(PanelState run, Heatmap map) {
    List<Row> rows =
        map.seats().stream()
            .map(
                seat ->
                    new Row(
                        run.spec().label(seat),
                        map.columns().stream()
                            .map(column -> column.cell().apply(seat))
                            .map(cell -> cell.withReason(run.citations().shown(cell.reason())))
                            .toList()))
            .toList();
    return figure(
        "heatmap", Map.of("corner", map.corner(), "columns", map.columns(), "rows", rows));
  }

  @Override
  public String changes(PanelState run, boolean full) {
    ReviewText review = new ReviewText(run);
    List<TrackedChange> changes = TrackedChange.of(run);
    return changes.isEmpty()
        ? review.changes()
        : figure(
            new Figure(
                "changes",
                "What review changed",
                () ->
                    Map.of(
                        "full",
                        full,
                        "changes",
                        changes.stream()
                            .map(
                                change ->
                                    new Change(
                                        links.inline(review.caption(change)),
                                        (change.piece().before() + change.piece().after())
                                            .contains("```"),
                                        Revision.words(
                                                run.citations().shown(change.piece().before()),
                                                run.citations().shown(change.piece().after()))
                                            .stream()
                                            .map(HtmlReport::marked)
                                            .toList()))
                            .toList())));
  }

  /** Those of the answer and its objections, or else all, each with the lines that it cites. */
  @Override
  public String quotations(PanelState run, boolean full) {
    Map<String, List<Excerpt>> files = new Evidence(run).files();
    Map<String, Quoted> quoted = new LinkedHashMap<>();
    for (Citation cited :
        full
            ? run.citations().all()
            : run.citations()
                .in(
                    run.deliberation().answer().orElse("")
                        + run.findings().objections().stream()
                            .map(Finding::text)
                            .collect(joining("\n")))) {
      String place = run.citations().shown(cited);
      List<Excerpt> lines =
          files.getOrDefault(cited.file(), List.of()).stream()
              .filter(excerpt -> excerpt.holds(cited.place(), cited.lastLine()))
              .limit(1)
              .map(excerpt -> excerpt.part(cited.place(), cited.lastLine()))
              .toList();
      quoted.putIfAbsent(
          place,
          new Quoted(
              links.target(place),
              place,
              cited.check() != Citation.Check.FOUND
                  ? ""
                  : lines.isEmpty() ? cited.quotation() : Excerpt.numbered(lines)));
    }
    return quoted.isEmpty()
        ? ""
        : figure(new Figure("quotations", "Quotations", () -> Map.of("quoted", quoted.values())));
  }

  private static Marked marked(Revision.Span span) {
    return new Marked(
        switch (span.fate()) {
          case KEPT -> "span";
          case REMOVED -> "del";
          case ADDED -> "ins";
        },
        span.text());
  }

  @Override
  public String reviews(PanelState run) {
    return figure("reviews", ReviewDiagram.of(run));
  }

  @Override
  public String picture(Attachment image) {
    return !attachments.isStored(image)
        ? ""
        : figure(
            "picture",
            Map.of(
                "name", image.name(),
                "type", image.pictures().getFirst().type(),
                "data", Base64.getEncoder().encodeToString(attachments.picture(image, 1, 0))));
  }
}
