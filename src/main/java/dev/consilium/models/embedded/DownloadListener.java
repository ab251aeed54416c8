package dev.consilium.models.embedded;

/** Hears how a download is going, on the thread that makes it. */
@FunctionalInterface
public interface DownloadListener {
  void progress(long done, long total);
}
