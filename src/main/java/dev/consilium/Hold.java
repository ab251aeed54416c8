package dev.consilium;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Blobs;
import dev.consilium.guard.Guard;
import java.io.IOException;
import java.util.Collection;
import java.util.Set;
import org.slf4j.LoggerFactory;

/**
 * Keeps attachments stored until it is closed, for a process that outlives its need of them. They
 * then go, unless a run, a saved draft or another holder has them.
 */
public final class Hold implements AutoCloseable {
  private final Setup setup;
  private final Blobs blobs;
  private final Set<Blobs> open;

  /** It is among {@code open} until it is closed. */
  Hold(Setup setup, Blobs blobs, Set<Blobs> open) {
    this.setup = setup;
    this.blobs = blobs;
    this.open = open;
    open.add(blobs);
  }

  /** What is read through this is held. */
  public Attachments attachments() {
    return new Attachments(new Guard(setup.settings()), blobs);
  }

  /** Also holds these, which were read earlier. */
  public Hold keep(Collection<Attachment> attachments) {
    try {
      blobs.hold(attachments.stream().flatMap(Attachment::hashes).toList());
    } catch (IOException e) {
      // A full disk must not stop a consultation.
      LoggerFactory.getLogger(Hold.class).warn("A hold was not recorded: {}", e.getMessage());
    }
    return this;
  }

  @Override
  public void close() {
    blobs.letGo();
    // Locked so that closeAll waits for this sweep, which needs the database.
    synchronized (open) {
      if (open.remove(blobs)) {
        blobs.sweepIfDue();
      }
    }
  }

  /** Ends every hold of one Consilium, which then sweeps once for them all. */
  static void closeAll(Set<Blobs> open) {
    synchronized (open) {
      open.forEach(Blobs::letGo);
      open.clear();
    }
  }
}
