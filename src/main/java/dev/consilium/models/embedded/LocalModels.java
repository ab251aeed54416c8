package dev.consilium.models.embedded;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.consilium.models.Connection;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelSource;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Usage;
import dev.consilium.models.http.Network;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.FileLocks;
import dev.consilium.support.Fix;
import dev.consilium.support.InputException;
import dev.consilium.support.SafeFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The models in the home's {@code models} folder, and how more get there. */
public final class LocalModels implements ModelSource {
  /** Long enough for a deliberation, and short enough for a laptop's memory and patience. */
  private static final int CONTEXT = 8192;

  private final Connection connection;
  private final Settings settings;
  private final Network network;

  public LocalModels(Connection connection, Settings settings, Network network) {
    this.connection = connection;
    this.settings = settings;
    this.network = network;
  }

  /** The one that {@link LocalModel#SETTING} names, or the default. */
  public LocalModel chosen() {
    return LocalModel.named(settings.find(connection.modelSetting()).orElse("default"));
  }

  public boolean isInstalled(LocalModel model) {
    return Files.isRegularFile(file(model));
  }

  private Path file(LocalModel model) {
    return model.isFile() ? Path.of(model.name()) : beside(model, ".gguf");
  }

  private Path beside(LocalModel model, String suffix) {
    String stem =
        StringUtils.right(
            model.name().replaceFirst("\\.gguf$", "").replaceAll("[^\\w.-]+", "--"), 150);
    return settings.home().root().resolve("models").resolve(stem + suffix);
  }

  /** Downloads a model unless it is here. Interrupting keeps what has arrived for the next try. */
  public void install(LocalModel model, DownloadListener listener) throws InterruptedException {
    if (isInstalled(model)) {
      return;
    }
    settings.home().folder("models");
    try (Closeable _ = FileLocks.acquire(beside(model, ".lock"))) {
      if (!isInstalled(model)) {
        download(model, Files.createDirectories(beside(model, ".download")), listener);
      }

    } catch (NotServedException e) {
      throw offering(model, e);
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException("The download was paused.");
      }
      throw new InputException(
          "%s could not be downloaded (%s): check the connection and try again; it resumes where it stopped."
              .formatted(model.title(), requireNonNullElse(e.getMessage(), "no connection")),
          e);
    }
  }

  /** Names the best of the other usual models that is here, or that the hub does serve. */
  private NotServedException offering(LocalModel wanted, NotServedException refusal)
      throws InterruptedException {
    for (LocalModel other : LocalModel.USUAL) {
      if (!other.equals(wanted) && (isInstalled(other) || isServed(other))) {
        return new NotServedException(
            "%s %s can be had instead, as %s: set %s=%s."
                .formatted(
                    refusal.getMessage(),
                    other.title(),
                    LocalModel.gigabytes(other.download()),
                    LocalModel.SETTING,
                    other.shortName()),
            other);
      }
    }
    return refusal;
  }

  private boolean isServed(LocalModel model) throws InterruptedException {
    try {
      return !wanted(model, hub().list(model.repository())).isEmpty();
    } catch (IOException | InputException _) {
      return false;
    }
  }

  private Hub hub() {
    return new Hub(connection.url(settings), settings, network);
  }

  private void download(LocalModel model, Path work, DownloadListener listener)
      throws IOException, InterruptedException {
    Hub hub = hub();
    List<Hub.RemoteFile> wanted = wanted(model, hub.list(model.repository()));
    long total = wanted.stream().mapToLong(Hub.RemoteFile::size).sum();
    boolean converts = wanted.size() > 1;
    long needed = (converts ? total * 8 / 5 : total) - FileUtils.sizeOfDirectory(work.toFile());
    if (Files.getFileStore(work).getUsableSpace() < needed) {
      throw new InputException(
          "The model needs "
              + LocalModel.gigabytes(needed)
              + " free in "
              + work.getParent()
              + ": make room first.");
    }
    Path result = work.resolve("model.gguf");
    long done = 0;
    listener.progress(0, total);
    for (Hub.RemoteFile remote : wanted) {
      long before = done;
      hub.download(
          model.repository(),
          remote,
          converts ? work.resolve(remote.path()) : result,
          bytes -> listener.progress(before + bytes, total));
      done += remote.size();
    }
    if (converts) {
      SmolLmImport.convert(work, result);
    }
    SafeFiles.rename(result, file(model));
    FileUtils.deleteQuietly(work.toFile());
  }

  /** One GGUF file, in the usual four-bit quantisation unless the name says otherwise. */
  private static List<Hub.RemoteFile> wanted(LocalModel model, List<Hub.RemoteFile> listed) {
    List<Hub.RemoteFile> builds =
        listed.stream()
            .filter(
                remote ->
                    remote.path().endsWith(".gguf")
                        && !remote.path().matches("(?i).*(mmproj|-of-\\d+).*"))
            .filter(remote -> Strings.CI.contains(remote.path(), model.selector()))
            .sorted(
                comparing((Hub.RemoteFile e) -> !Strings.CI.contains(e.path(), "q4_k_m"))
                    .thenComparing(e -> !Strings.CI.contains(e.path(), "q8_0")))
            .limit(1)
            .toList();
    List<Hub.RemoteFile> release =
        listed.stream().filter(remote -> SmolLmImport.FILES.contains(remote.path())).toList();
    if (builds.isEmpty()
        && SmolLmImport.handles(model.name())
        && release.size() == SmolLmImport.FILES.size()) {
      return release;
    }
    if (builds.isEmpty()) {
      throw new InputException(
          model.name()
              + " matches no GGUF file on the hub: set "
              + LocalModel.SETTING
              + " to a GGUF build of the model.");
    }
    return builds;
  }

  /**
   * How long that much reading and writing is likely to take here; empty if the size is unknown.
   */
  public Optional<Duration> time(LocalModel model, Usage usage) {
    long size = isInstalled(model) ? file(model).toFile().length() : model.size();
    return size == 0
        ? Optional.empty()
        : Optional.of(Pace.of(beside(model, ".pace"), size).time(usage));
  }

  @Override
  public ModelTraits traits(ModelRef model) {
    return ModelTraits.selfHosted(settings.find(Setting.CONTEXT).orElse(CONTEXT), false);
  }

  @Override
  public LanguageModel open(ModelRef ref) {
    LocalModel model = LocalModel.named(ref.name());
    if (!isInstalled(model)) {
      throw new InputException(
          "%s is not downloaded yet%s: agree to that in the window's Settings."
              .formatted(
                  model.title(),
                  model.download() == 0 ? "" : " (" + LocalModel.gigabytes(model.download()) + ")"),
          Fix.DOWNLOAD_MODEL);
    }
    settings.home().folder("models");
    return new EmbeddedModel(file(model), traits(ref), beside(model, ".pace"));
  }
}
