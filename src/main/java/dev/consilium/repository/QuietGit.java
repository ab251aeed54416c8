package dev.consilium.repository;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;

/**
 * Keeps JGit to reading. Left alone, it runs {@code git} to find the system's settings, times the
 * disk with files that it writes into the repository, and saves the result in the user's home.
 */
final class QuietGit extends SystemReader.Delegate {
  private QuietGit() {
    super(SystemReader.getInstance());
  }

  /** JGit has one reader for the whole process. */
  static synchronized void install() {
    if (!(SystemReader.getInstance() instanceof QuietGit)) {
      SystemReader.setInstance(new QuietGit());
    }
  }

  @Override
  public FileBasedConfig openUserConfig(Config parent, FS fs) {
    return new Unread(fs);
  }

  @Override
  public FileBasedConfig openSystemConfig(Config parent, FS fs) {
    return new Unread(fs);
  }

  @Override
  public FileBasedConfig openJGitConfig(Config parent, FS fs) {
    return new Unread(fs);
  }

  private static final class Unread extends FileBasedConfig {
    Unread(FS fs) {
      super(null, null, fs);
    }

    @Override
    public void load() {}

    @Override
    public void save() {}

    @Override
    public boolean isOutdated() {
      return false;
    }

    /** JGit's own fallback for the disk's timing, given in advance so that it measures nothing. */
    @Override
    public long getTimeUnit(
        String section, String subsection, String name, long usual, TimeUnit unit) {
      return section.equals("filesystem") ? unit.convert(Duration.ofSeconds(2)) : usual;
    }
  }
}
