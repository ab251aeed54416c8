package dev.consilium.panel;

import dev.consilium.run.CallKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Every finding of a run, numbered in the order in which they landed. Immutable. */
public record Findings(List<Finding> all) {
  static final Findings NONE = new Findings(List.of());

  public List<Finding> on(String solution) {
    return all.stream().filter(finding -> finding.target().equals(solution)).toList();
  }

  public List<Finding> from(CallKey source) {
    return all.stream().filter(finding -> finding.source().equals(source)).toList();
  }

  /** The open blocking findings, which code prints above the answer. */
  public List<Finding> objections() {
    return all.stream().filter(Finding::isObjection).toList();
  }

  public List<Finding> dismissed() {
    return all.stream().filter(finding -> !finding.dismissal().isEmpty()).toList();
  }

  public Optional<Finding> find(String id) {
    int number = id.matches("F\\d{1,6}") ? Integer.parseInt(id.substring(1)) : 0;
    return number >= 1 && number <= all.size()
        ? Optional.of(all.get(number - 1))
        : Optional.empty();
  }

  /** Gives the next numbers to what {@code source} raised. */
  public List<Finding> numbering(CallKey source, List<Reply.Raised> raised) {
    return IntStream.range(0, raised.size())
        .mapToObj(
            i ->
                new Finding(
                    all.size() + i + 1,
                    source,
                    raised.get(i).solution(),
                    raised.get(i).severity(),
                    raised.get(i).text(),
                    null,
                    true,
                    ""))
        .toList();
  }

  Findings after(PanelEvent.FindingsChanged change) {
    List<Finding> next = new ArrayList<>(all);
    change
        .responses()
        .forEach(
            response -> update(next, response.finding(), finding -> finding.answered(response)));
    change.settled().forEach(id -> update(next, id, finding -> finding.closed("")));
    next.addAll(change.raised());
    return new Findings(Collections.unmodifiableList(next));
  }

  Findings dismissing(String id, String reason) {
    return new Findings(
        all.stream()
            .map(finding -> finding.id().equals(id) ? finding.closed(reason) : finding)
            .toList());
  }

  private void update(List<Finding> list, String id, UnaryOperator<Finding> change) {
    int index = find(id).orElseThrow().number() - 1;
    list.set(index, change.apply(list.get(index)));
  }
}
