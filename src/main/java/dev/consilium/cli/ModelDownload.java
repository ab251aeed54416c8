package dev.consilium.cli;

import dev.consilium.Setup;
import dev.consilium.models.Connection;
import dev.consilium.models.embedded.DownloadListener;
import dev.consilium.models.embedded.LocalModel;
import java.util.Arrays;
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
    if (provider == null
        || Arrays.stream(StringUtils.split(provider, ", "))
            .map(invocation.consilium().setup().connections()::named)
            .noneMatch(Connection::isEmbedded)) {
      return;
    }
    Setup setup = invocation.consilium().setup();
    LocalModel model = setup.localModel();
    if (!setup.isInstalled(model)) {
      setup.install(model, new ModelDownload(invocation.terminal(), model));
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
