package dev.consilium.panel;

import dev.consilium.attachments.Citation;
import dev.consilium.attachments.Excerpt;
import dev.consilium.repository.Codebase;
import dev.consilium.run.CallKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The lines of the repository that a run has read, as they were stored with it. */
public record Evidence(PanelState run) {
  private static final int AROUND = 8;

  /** Every look, in the order in which they landed. */
  public Map<CallKey, Readings> looks() {
    Map<CallKey, Readings> looks = new LinkedHashMap<>();
    run.replies()
        .forEach(
            (call, reply) -> {
              if (reply instanceof Readings readings) {
                looks.put(call, readings);
              }
            });
    return looks;
  }

  List<Excerpt> all() {
    return Stream.concat(shared().stream(), looks().values().stream().flatMap(Readings::excerpts))
        .toList();
  }

  private List<Excerpt> shared() {
    return run.spec().material().repository().map(Codebase::shared).orElse(List.of());
  }

  /** What was read of each file, in order of line and with gaps between the excerpts. */
  public Map<String, List<Excerpt>> files() {
    return new TreeMap<>(Excerpt.byFile(Excerpt.merged(all())));
  }

  /**
   * The lines around each true citation in {@code text}, without those that its reader has been
   * given.
   */
  List<Excerpt> cited(String text, List<Excerpt> given, int room) {
    List<Excerpt> known = Excerpt.merged(Stream.concat(shared().stream(), given.stream()).toList());
    List<Citation> cited =
        run.citations().in(text).stream()
            .filter(
                each ->
                    each.lastLine() > 0
                        && known.stream().noneMatch(excerpt -> holds(excerpt, each)))
            .toList();
    Map<String, List<Excerpt>> files = cited.isEmpty() ? Map.of() : files();
    // Less is shown around each, before any is left out.
    for (int around = AROUND; ; around /= 2) {
      int margin = around;
      List<Excerpt> parts =
          Excerpt.merged(
              cited.stream()
                  .flatMap(
                      each ->
                          files.getOrDefault(each.file(), List.of()).stream()
                              .filter(excerpt -> holds(excerpt, each))
                              .limit(1)
                              .map(
                                  excerpt ->
                                      excerpt.part(
                                          each.place() - margin, each.lastLine() + margin)))
                  .toList());
      if (parts.stream().mapToInt(Excerpt::tokens).sum() <= room) {
        return parts;
      }
      if (around == 0) {
        return parts.stream().map(part -> part.within(room / parts.size())).toList();
      }
    }
  }

  private static boolean holds(Excerpt excerpt, Citation citation) {
    return excerpt.file().equals(citation.file())
        && excerpt.holds(citation.place(), citation.lastLine());
  }
}
