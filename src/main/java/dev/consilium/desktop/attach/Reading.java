package dev.consilium.desktop.attach;

import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Intake;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import org.apache.commons.io.FileUtils;

/** One way of getting something to attach. It runs off the UI thread. */
interface Reading {
  Intake with(Attachments attachments) throws IOException;

  /** A pasted image, named by the time. */
  static Reading of(Supplier<BufferedImage> image) {
    String name =
        "screenshot-"
            + DateTimeFormatter.ofPattern("HHmmss").format(LocalTime.now(ZoneId.systemDefault()))
            + ".png";
    return attachments -> {
      Path folder = Files.createTempDirectory("consilium");
      try {
        ImageIO.write(image.get(), "png", folder.resolve(name).toFile());
        return attachments.read(folder.resolve(name));
      } finally {
        FileUtils.deleteQuietly(folder.toFile());
      }
    };
  }
}
