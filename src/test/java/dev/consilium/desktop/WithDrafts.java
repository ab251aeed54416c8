package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.desktop.kit.Dispatch;
import dev.consilium.run.Live;
import dev.consilium.testing.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;

/** For testing a view model that has a box for writing. It stands where the window would. */
public abstract class WithDrafts extends WithUiThread implements Dispatch {
  protected final List<Live<?>> started = new CopyOnWriteArrayList<>();
  protected final List<String> joined = new CopyOnWriteArrayList<>();

  @AfterEach
  void nothingWasNoticed() {
    assertThat(notices).isEmpty();
  }

  @Override
  public void started(Live<?> live, String session) {
    started.add(live);
  }

  @Override
  public boolean joins(String text) {
    return text.startsWith("/join ") && joined.add(text);
  }

  protected Path write(String name, String text) throws IOException {
    return Samples.text(files.resolve(name), text);
  }
}
