package dev.consilium.cli;

import dev.consilium.Setup;
import dev.consilium.models.Connection;
import dev.consilium.models.embedded.DownloadListener;
import dev.consilium.models.embedded.LocalModel;
import dev.consilium.models.embedded.NotServedException;
import dev.consilium.settings.Setting;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Fetches the embedded model for a command that named {@code --provider local}. */
final class ModelDownload implements DownloadListener {
  private final Terminal terminal;
  private final LocalModel model;
  private final boolean live;
  private long shownPercent = -1;

  private ModelDownload(Terminal terminal, LocalModel model) {
    this.terminal = terminal;
    this.model = model;
    live = terminal.isLive();
  }

  static void ifAgreed(Invocation invocation, @Nullable String provider)
      throws InterruptedException {
    ifAgreed(invocation, provider, null);
  }

  /** {@code model} is the one that the command named, if any. */
  static void ifAgreed(Invocation invocation, @Nullable String provider, @Nullable LocalModel model)
      throws InterruptedException {
    Setup setup = invocation.consilium().setup();
    if (provider == null
        || Arrays.stream(StringUtils.split(provider, ", "))
            .map(setup.connections()::named)
            .noneMatch(Connection::isEmbedded)) {
      return;
    }
    Terminal terminal = invocation.terminal();
    LocalModel wanted = model == null ? setup.localModel() : model;
    try {
      setup.install(wanted, new ModelDownload(terminal, wanted));
    } catch (NotServedException e) {
      Setting<String> setting = setup.connections().embedded().modelSetting();
      LocalModel other =
          e.alternative()
              .filter(_ -> model == null && !setup.settings().isOverridden(setting))
              .filter(
                  offer ->
                      terminal.confirm(
                          "%s cannot be downloaded. Use %s instead, %s? [y/N] "
                              .formatted(
                                  wanted.title(),
                                  offer.title(),
                                  LocalModel.gigabytes(offer.download()))))
              .orElseThrow(() -> e);
      setup.install(other, new ModelDownload(terminal, other));
      setup.save(Map.of(setting.name(), other.shortName()));
    }
  }

  @Override
  public void progress(long done, long total) {
    long percent = done * 100 / Math.max(1, total);
    if (shownPercent < 0) {
      terminal.tell(
          "Downloading "
              + model.title()
              + ", "
              + LocalModel.gigabytes(total)
              + ". It resumes if interrupted.");
    } else if (percent != shownPercent) {
      String line =
          percent + "% of " + LocalModel.gigabytes(total) + (done == total ? "; checking it" : "");
      if (live) {
        terminal.status(line);
      } else if (percent / 10 != shownPercent / 10) {
        terminal.tell(line);
      }
    }
    shownPercent = percent;
  }
}
