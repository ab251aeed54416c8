package dev.consilium.experts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.settings.Home;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.SafeFiles;
import dev.consilium.support.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.io.FileSystem;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * The built-in experts, and the user's own in {@code experts/}: a file for each, and {@code
 * sets.yaml}.
 */
public final class ExpertLibrary {
  private static final int LARGEST_FILE = 64 << 10;

  private final Home home;
  private final Path folder;
  private final Path setsFile;

  public ExpertLibrary(Home home) {
    this.home = home;
    folder = home.root().resolve("experts");
    setsFile = folder.resolve("sets.yaml");
  }

  /** Read afresh. A broken file is reported, and hides no other. */
  public ExpertCatalog catalog() {
    ExpertCatalog catalog = ExpertCatalog.builtIn().copy();
    Map<String, Path> taken = new HashMap<>();
    for (Path file : files()) {
      Path first = taken.putIfAbsent(idOf(file), file);
      if (first != null) {
        catalog.report(
            "" + file.getFileName(),
            "its name gives the same id as " + first.getFileName() + ", so rename one of them");
        continue;
      }
      attempt(
          catalog,
          "" + file.getFileName(),
          () -> catalog.add(ExpertFile.parse(idOf(file), text(file, catalog::warn))));
    }
    attempt(
        catalog,
        "sets.yaml",
        () ->
            ownSets(catalog::warn)
                .forEachEntry(
                    (name, members) ->
                        attempt(
                            catalog,
                            "The set " + name + " in sets.yaml",
                            () -> catalog.addSet(name, members))));
    return catalog;
  }

  private static void attempt(ExpertCatalog catalog, String what, Runnable loading) {
    try {
      loading.run();
    } catch (InputException e) {
      catalog.report(what, "" + e.getMessage());
    }
  }

  private List<Path> files() {
    return Arrays.stream(requireNonNullElse(folder.toFile().listFiles(), new File[0]))
        .filter(file -> file.isFile() && file.getName().matches("(?i)[^.].*\\.md"))
        .map(File::toPath)
        .sorted()
        .toList();
  }

  private static String idOf(Path file) {
    return ExpertCatalog.normalise(FilenameUtils.getBaseName(file.toString()));
  }

  private Optional<Path> fileOf(String id) {
    return files().stream().filter(file -> idOf(file).equals(id)).findFirst();
  }

  private static String text(Path file, Consumer<String> doubts) {
    try {
      if (Files.size(file) > LARGEST_FILE) {
        throw new InputException("it is larger than 64 KB");
      }
      TextFiles.Decoded decoded = TextFiles.decoded(Files.readAllBytes(file));
      decoded.doubt("" + file.getFileName()).ifPresent(doubts);
      return decoded.text();
    } catch (IOException e) {
      throw new InputException("it could not be read", e);
    }
  }

  private ObjectNode ownSets(Consumer<String> doubts) {
    JsonNode sets =
        Files.exists(setsFile)
            ? ExpertFile.yaml(text(setsFile, doubts))
            : MissingNode.getInstance();
    if (!sets.isObject() && !sets.isMissingNode() && !sets.isNull()) {
      throw new InputException("each line of sets.yaml must read like name: [backend, database]");
    }
    ObjectNode named = Json.MAPPER.createObjectNode();
    sets.forEachEntry((name, members) -> named.set(ExpertCatalog.normalise(name), members));
    return named;
  }

  public boolean isOwn(Expert expert) {
    return fileOf(expert.id()).isPresent();
  }

  /** An id made from {@code title} that no expert, and no broken file, has yet. */
  public String freshId(String title) {
    String stem =
        StringUtils.defaultIfEmpty(StringUtils.left(ExpertCatalog.normalise(title), 50), "expert");
    ExpertCatalog catalog = catalog();
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> n == 1 ? stem : stem + "_" + n)
        .filter(id -> catalog.find(id).isEmpty() && fileOf(id).isEmpty())
        .findFirst()
        .orElseThrow();
  }

  /** With a built-in's id, it takes that one's place until it is deleted. */
  public void save(Expert expert) {
    String text = ExpertFile.write(expert);
    if (expert.title().isBlank()
        || expert.brief().isBlank()
        || text.getBytes(UTF_8).length > LARGEST_FILE) {
      throw new InputException("An expert needs a title and a brief, in at most 64 KB.");
    }
    write(fileOf(expert.id()).orElseGet(() -> newFile(expert)), text);
  }

  private Path newFile(Expert expert) {
    String name = ExpertCatalog.normalise(expert.id());
    if (FileSystem.WINDOWS.isReservedFileName(name.toUpperCase(Locale.ROOT))) {
      throw new InputException("Windows keeps the name " + name + " for a device: choose another.");
    }
    return folder.resolve(name + ".md");
  }

  public void delete(Expert expert) {
    fileOf(expert.id()).ifPresent(file -> FileUtils.deleteQuietly(file.toFile()));
  }

  public void saveSet(String name, List<Expert> members) {
    if (ExpertCatalog.normalise(name).isEmpty() || members.size() < 2 || members.size() > 10) {
      throw new InputException("A set needs a name and 2 to 10 experts.");
    }
    ObjectNode sets = ownSets(_ -> {});
    members.stream().map(Expert::id).forEach(sets.putArray(ExpertCatalog.normalise(name))::add);
    write(setsFile, ExpertFile.toYaml(sets));
  }

  public void deleteSet(String name) {
    write(setsFile, ExpertFile.toYaml(ownSets(_ -> {}).without(name)));
  }

  private void write(Path file, String text) {
    try {
      home.folder("experts");
      SafeFiles.replace(file, text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new InputException(
          "Cannot write " + file + ": check its permissions and the free space.", e);
    }
  }
}
