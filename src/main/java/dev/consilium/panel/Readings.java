package dev.consilium.panel;

import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Excerpt;
import dev.consilium.repository.Library;
import dev.consilium.repository.Lookup;
import dev.consilium.repository.Request;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One look into the repository.
 *
 * @param summary what the speaker said that it was looking for
 * @param bringsNews whether it asked for anything that it had not asked for before
 * @param commit the one that was read, or checked out at the time
 */
public record Readings(String summary, List<Lookup> lookups, boolean bringsNews, String commit)
    implements Reply {
  /** As the model sent it, before anything is looked up. */
  public static Readings asked(String summary, List<Request> requests) {
    return new Readings(
        summary,
        requests.stream().map(request -> Lookup.without(request, "")).toList(),
        !requests.isEmpty(),
        "");
  }

  /**
   * A request among {@code earlier} is not answered twice, and so a model that loops runs out of
   * turns at once.
   */
  Readings answered(Optional<Library> library, List<Readings> earlier, int room) {
    List<Request> known = earlier.stream().flatMap(Readings::requests).toList();
    List<Request> fresh = requests().filter(request -> !known.contains(request)).toList();
    return library
        .map(open -> new Readings(summary, open.look(fresh, room), !fresh.isEmpty(), open.commit()))
        .orElseGet(
            () ->
                new Readings(
                    summary,
                    fresh.stream()
                        .map(
                            request ->
                                Lookup.without(request, "The repository can no longer be read."))
                        .toList(),
                    false,
                    ""));
  }

  public Stream<Request> requests() {
    return lookups.stream().map(Lookup::request);
  }

  public Stream<Excerpt> excerpts() {
    return lookups.stream().flatMap(lookup -> lookup.excerpts().stream());
  }

  @Override
  public Stream<String> texts() {
    return Stream.of(summary);
  }

  @Override
  public String gist() {
    return lookups.isEmpty()
        ? " is done"
        : ": " + Words.excerpt(requests().map(Request::describe).collect(joining("; ")), 300);
  }
}
