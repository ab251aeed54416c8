package dev.consilium.repository;

import static java.util.Comparator.comparingInt;

import dev.consilium.attachments.Excerpt;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.Strings;

/**
 * Answers what the seats of one run ask to see. It only reads, and only through {@link Sources}.
 */
public final class Library {
  /** How long one look waits for the index to catch up. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final Duration PATIENCE_IN_A_HURRY = Duration.ofSeconds(2);

  private final Sources sources;
  private final WordIndex index;
  private final String commit;
  private final Duration patience;

  Library(Sources sources, WordIndex index, String commit) {
    this(sources, index, commit, PATIENCE);
  }

  private Library(Sources sources, WordIndex index, String commit, Duration patience) {
    this.patience = patience;
    this.sources = sources;
    this.index = index;
    this.commit = commit;
  }

  /** For a look that the user is waiting for. */
  public Library inAHurry() {
    return new Library(sources, index, commit, PATIENCE_IN_A_HURRY);
  }

  /** The commit that is read, or that is checked out now. */
  public String commit() {
    return commit;
  }

  /** The requests share {@code room} tokens, and one that needs less leaves more for the rest. */
  public List<Lookup> look(List<Request> requests, int room) {
    Map<Request, Lookup> answers = new HashMap<>();
    Search search = new Search(sources, index, Instant.now().plus(patience));
    int left = room;
    int waiting = requests.size();
    for (Request request : requests.stream().sorted(comparingInt(Library::likelyLines)).toList()) {
      Lookup answer = look(request, search, Math.max(0, left) / waiting--);
      answers.put(request, answer);
      left -= answer.tokens();
    }
    return requests.stream().map(answers::get).toList();
  }

  private static int likelyLines(Request request) {
    return request.action() != Request.Action.READ
        ? 0
        : request.to() > 0 ? request.to() - request.from() : Integer.MAX_VALUE;
  }

  private Lookup look(Request request, Search search, int room) {
    try {
      Optional<Tree.Entry> entry = find(request.path());
      if (entry.isEmpty()) {
        return Lookup.without(
            request, "Nothing: " + Sources.ABSENT + "." + namesakes(request.path()));
      }
      if (request.action() == Request.Action.SEARCH) {
        return search.of(request, entry.get(), room);
      }
      return entry.get().isFolder()
          ? Lookup.without(
              request,
              new FileMap(sources.tree(), index.knownPaths(), List.of())
                  .of(entry.get(), Math.min(room, 1200)))
          : read(request, sources.read(entry.get().path()), room);
    } catch (InputException _) {
      // Its words would name a path on the user's computer.
      return Lookup.without(request, "That part of the repository could not be read.");
    }
  }

  /** Models put a dot or the repository's name before a path, or give only its end. */
  private Optional<Tree.Entry> find(String asked) {
    String path = asked.replace('\\', '/').replaceFirst("^\\.(?:/|$)", "");
    Tree tree = sources.tree();
    return tree.find(path)
        .or(() -> tree.find(Strings.CS.removeStart(path + "/", tree.root().getFileName() + "/")))
        .or(
            () ->
                Optional.of(endingIn(path))
                    .filter(found -> found.size() == 1)
                    .flatMap(found -> tree.find(found.getFirst())));
  }

  private List<String> endingIn(String end) {
    return index.knownPaths().stream()
        .filter(path -> path.endsWith("/" + end) && sources.tree().find(path).isPresent())
        .limit(8)
        .toList();
  }

  private String namesakes(String path) {
    List<String> found = endingIn(path.substring(path.lastIndexOf('/') + 1));
    return found.isEmpty()
        ? ""
        : " Of that name there is: " + Words.line(String.join(", ", found)) + ".";
  }

  private static Lookup read(Request request, Sources.Source source, int room) {
    if (source.obstacle().isPresent()) {
      return Lookup.without(request, "Nothing: " + source.obstacle().get() + ".");
    }
    int from = Math.max(1, request.from());
    Excerpt wanted = source.part(from, request.to() < from ? source.lines().size() : request.to());
    if (wanted.lines().isEmpty()) {
      return Lookup.without(
          request, "The file has only " + Words.count(source.lines().size(), "line") + ".");
    }
    Excerpt given = wanted.within(room);
    return new Lookup(
        request,
        given.last() < wanted.last()
            ? "There was no room for the lines after " + given.last() + "."
            : "",
        Excerpt.merged(List.of(given)));
  }
}
