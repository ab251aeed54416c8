package dev.consilium.store.format1;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The findings of a run under the rules of format 1. */
final class OldFindings {
  /** The fields of a {@code findings_changed} event. */
  record Change(List<Raised> raised, List<JsonNode> responses, List<String> settled) {
    Change() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    boolean isEmpty() {
      return raised.isEmpty() && responses.isEmpty() && settled.isEmpty();
    }
  }

  record Raised(
      int number,
      OldKey source,
      String target,
      String severity,
      String text,
      boolean open,
      String dismissal) {
    String id() {
      return "F" + number;
    }
  }

  private final Map<String, Raised> open = new LinkedHashMap<>();
  private final Set<String> accepted = new HashSet<>();
  private final List<Raised> all = new ArrayList<>();

  /** Takes in a reply; {@code dropped} tells the seats that had lost their analysis by then. */
  void read(OldKey call, JsonNode reply, Predicate<String> dropped, Change change) {
    reply
        .path("findings")
        .valueStream()
        .filter(finding -> !dropped.test(finding.required("solution").asText()))
        .forEach(
            finding ->
                raise(
                    call,
                    finding.path("solution").asText(),
                    finding.required("severity").asText(),
                    finding.required("text").asText(),
                    change));
    for (JsonNode response : reply.path("responses")) {
      Raised finding = open.get(response.required("finding").asText());
      boolean agreed = response.path("agreed").asBoolean();
      if (finding != null
          && call.step().equals("amendment")
          && finding.target().equals(call.speaker())) {
        change.responses().add(response);
        var _ = agreed ? accepted.add(finding.id()) : accepted.remove(finding.id());
      } else if (finding != null
          && call.step().equals("vote")
          && agreed
          && finding.source().speaker().equals(call.speaker())
          && finding.target().equals(call.target())) {
        settle(finding, change);
      }
    }
    if (reply.path("verdict").asText().equals("OBJECT")) {
      raise(call, call.target(), "BLOCKING", reply.required("reason").asText(), change);
    }
  }

  /** The chair and a dropped seat never vote, so their findings were settled by being accepted. */
  void settleAccepted(Predicate<String> dropped, Change change) {
    List.copyOf(open.values()).stream()
        .filter(
            finding ->
                accepted.contains(finding.id())
                    && (finding.source().speaker().equals(OldKey.CHAIR)
                        || dropped.test(finding.source().speaker())))
        .forEach(finding -> settle(finding, change));
  }

  private void raise(OldKey source, String target, String severity, String text, Change change) {
    Raised finding = new Raised(all.size() + 1, source, target, severity, text, true, "");
    all.add(finding);
    open.put(finding.id(), finding);
    change.raised().add(finding);
  }

  private void settle(Raised finding, Change change) {
    open.remove(finding.id());
    change.settled().add(finding.id());
  }

  void dismiss(String id) {
    open.remove(id);
  }

  /**
   * The ids of the serious findings that were accepted: those on {@code chosen} first, and then the
   * worst.
   */
  List<String> seriousAndAccepted(String chosen) {
    return all.stream()
        .filter(finding -> accepted.contains(finding.id()) && !finding.severity().equals("MINOR"))
        .sorted(
            comparing((Raised finding) -> !finding.target().equals(chosen))
                .thenComparing(finding -> !finding.severity().equals("BLOCKING")))
        .map(Raised::id)
        .toList();
  }

  long openOn(String solution) {
    return open.values().stream().filter(finding -> finding.target().equals(solution)).count();
  }

  long objections() {
    return open.values().stream().filter(finding -> finding.severity().equals("BLOCKING")).count();
  }
}
