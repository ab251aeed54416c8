package dev.consilium.desktop.run;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Severity;
import dev.consilium.report.OutcomeText;
import dev.consilium.report.Points;
import dev.consilium.run.CallKey;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * A run's findings as a list: those that pass the filters, in groups, with repeats as one point.
 */
final class FindingsViewModel {
  enum Grouping {
    POINT,
    SOLUTION,
    SEVERITY,
    RAISER
  }

  sealed interface Item {}

  record Heading(String title, String count) implements Item {}

  /**
   * Findings that say one thing. {@code severity} is that of the worst one that is open, if any is.
   */
  record Row(
      Points.Point point,
      Severity severity,
      String text,
      String parties,
      String fate,
      boolean isOpen)
      implements Item {}

  private record Group(int rank, String title) {}

  final BooleanProperty openOnly = new SimpleBooleanProperty();
  final ObjectProperty<Optional<Severity>> severity = new SimpleObjectProperty<>(Optional.empty());

  /** The seat that raised a finding or whose solution it is about. */
  final ObjectProperty<Optional<String>> expert = new SimpleObjectProperty<>(Optional.empty());

  final StringProperty words = new SimpleStringProperty("");
  final ObjectProperty<Grouping> grouping = new SimpleObjectProperty<>(Grouping.POINT);

  private final ObjectProperty<List<Item>> items = new SimpleObjectProperty<>(List.of());
  private final StringProperty hidden = new SimpleStringProperty("");
  private PanelState run;

  FindingsViewModel(PanelState first) {
    run = first;
    Stream.of(openOnly, severity, expert, words, grouping)
        .forEach(choice -> choice.subscribe(this::list));
    list();
  }

  ObservableValue<List<Item>> items() {
    return items;
  }

  /** Says how many findings the filters hide; empty if none. */
  ObservableValue<String> hidden() {
    return hidden;
  }

  void update(PanelState now) {
    if (!now.equals(run)) {
      run = now;
      list();
    }
  }

  void clearFilters() {
    openOnly.set(false);
    severity.set(Optional.empty());
    expert.set(Optional.empty());
    words.set("");
  }

  private void list() {
    Map<Group, List<Finding>> groups =
        new TreeMap<>(comparingInt(Group::rank).thenComparing(Group::title));
    int passed = 0;
    for (Points.Point point : Points.of(run, run.findings().all())) {
      List<Finding> wanted =
          point.findings().stream().filter(each -> passes(each, point.title())).toList();
      boolean isOpen = wanted.stream().anyMatch(this::isOpen);
      wanted.forEach(
          each -> groups.computeIfAbsent(group(each, isOpen), _ -> new ArrayList<>()).add(each));
      passed += wanted.size();
    }
    List<Item> listed = new ArrayList<>();
    groups.forEach(
        (group, findings) -> {
          listed.add(new Heading(group.title(), count(findings)));
          Points.of(run, findings).stream()
              .map(this::row)
              .sorted(comparing(Row::isOpen).thenComparing(Row::severity).reversed())
              .forEach(listed::add);
        });
    int all = run.findings().all().size();
    hidden.set(
        passed == all ? "" : Messages.get("findings.shown", passed, Words.count(all, "finding")));
    items.set(listed);
  }

  private boolean isOpen(Finding finding) {
    return Points.isOpen(run, finding);
  }

  private boolean passes(Finding finding, String title) {
    return (!openOnly.get() || isOpen(finding))
        && severity.get().map(wanted -> wanted == finding.severity()).orElse(true)
        && expert
            .get()
            .map(seat -> seat.equals(finding.raisedBy()) || seat.equals(finding.target()))
            .orElse(true)
        && Arrays.stream(StringUtils.split(words.getValueSafe()))
            .allMatch(word -> says(finding, title, word));
  }

  private boolean says(Finding finding, String title, String word) {
    Reply.Response response = finding.response();
    return word.equalsIgnoreCase(finding.id())
        || Stream.of(
                title, finding.text(), response == null ? "" : response.text(), finding.dismissal())
            .anyMatch(text -> Strings.CI.contains(text, word));
  }

  private Group group(Finding finding, boolean isPointOpen) {
    return switch (grouping.get()) {
      case POINT ->
          isPointOpen
              ? new Group(0, Messages.get("findings.open"))
              : new Group(1, Messages.get("findings.closed"));
      case SOLUTION ->
          new Group(
              rank(finding.target()),
              Messages.get("findings.on", OutcomeText.target(run.spec(), finding)));
      case SEVERITY ->
          new Group(
              List.of(Severity.values()).reversed().indexOf(finding.severity()),
              StringUtils.capitalize(Words.lower(finding.severity())));
      case RAISER ->
          new Group(
              rank(finding.raisedBy()),
              Messages.get("findings.by", run.spec().label(finding.raisedBy())));
    };
  }

  /** The chair, and then the seats in their order. */
  private static int rank(String seat) {
    return seat.equals(CallKey.CHAIR) ? 0 : seat.charAt(0);
  }

  private String count(List<Finding> findings) {
    long open = findings.stream().filter(this::isOpen).count();
    String all = Words.count(findings.size(), "finding");
    return open == 0 || open == findings.size()
        ? all
        : Messages.get("findings.someOpen", all, open);
  }

  private Row row(Points.Point point) {
    List<Finding> findings = point.findings();
    Optional<Finding> open = findings.stream().filter(this::isOpen).findFirst();
    return new Row(
        point,
        open.orElse(point.lead()).severity(),
        StringUtils.defaultIfEmpty(point.title(), point.lead().text()),
        names(findings, each -> run.spec().label(each.raisedBy()))
            + " → "
            + names(
                findings,
                each -> Strings.CS.removeStart(OutcomeText.target(run.spec(), each), "the ")),
        open.isPresent() ? Messages.get("finding.open") : closedAs(point),
        open.isPresent());
  }

  /** A row's text without its markup. Only rows in view are worth the work. */
  String plain(Row row) {
    return Words.line(Markdown.plain(run.citations().shown(row.text())));
  }

  private static String names(List<Finding> findings, Function<Finding, String> name) {
    List<String> names = findings.stream().map(name).distinct().toList();
    return names.getFirst() + (names.size() == 1 ? "" : " +" + (names.size() - 1));
  }

  private static String closedAs(Points.Point point) {
    if (point.findings().stream().anyMatch(each -> !each.dismissal().isEmpty())) {
      return Messages.get("finding.dismissed");
    }
    return !point.leftOut().isEmpty() || point.findings().stream().allMatch(Finding::open)
        ? Messages.get("finding.leftOut")
        : Messages.get("finding.settled");
  }
}
