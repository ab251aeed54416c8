package dev.consilium.benchmark;

import static java.util.stream.Collectors.joining;

import dev.consilium.Consilium;
import dev.consilium.RoomRequest;
import dev.consilium.testing.Samples;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Each kind of attachment, small and large. */
final class AttachmentBenchmark {
  private static final String QUESTION = "@database is this safe?";

  private AttachmentBenchmark() {}

  static void run(Interfaces all, Path folder) throws Exception {
    for (int size : new int[] {5, 500}) {
      Documents made = new Documents(folder, size, new Random(size));
      asked(all, "a Word file", made.word());
      asked(all, "a PowerPoint file", made.slides());
      asked(all, "an Excel file", made.workbook());
      asked(all, "a notebook", made.notebook());
      asked(all, "a wiki export", made.wikiExport());
      asked(all, "a log of secrets", made.secrets());
      asked(all, "a text in Windows-1252", made.legacyEncoding());
    }
    media(all.api(), all.environment(), folder);
  }

  /** A quick consultation of one expert, the least that all three can do with a file. */
  private static void asked(Interfaces all, String kind, Path file) throws Exception {
    Consilium api = all.api();
    all.time(
        "Ask with "
            + kind
            + " ("
            + api.attachments().read(file).attachments().getFirst().summary()
            + ")",
        () ->
            api.rooms().ask(RoomRequest.of(QUESTION).attach(api.attachments().read(file))).await(),
        List.of("ask", QUESTION, "-a", file.toString()),
        "egghead_consult",
        Map.of("question", QUESTION, "attachments", List.of(file.toString())));
  }

  private static void media(Consilium consilium, Map<String, String> environment, Path folder)
      throws Exception {
    Random random = new Random(2);
    Map<String, Path> samples = new LinkedHashMap<>();
    for (int pages : new int[] {30, 300, 1000}) {
      samples.put(
          "a " + pages + "-page PDF",
          Samples.pdf(
              folder.resolve(pages + ".pdf"),
              IntStream.range(0, pages)
                  .mapToObj(
                      _ ->
                          IntStream.range(0, 40)
                              .mapToObj(_ -> Bench.words(random, 70))
                              .collect(joining("\n")))
                  .toArray(String[]::new)));
    }
    for (String format : List.of("png", "jpeg")) {
      BufferedImage image = new BufferedImage(8660, 5774, BufferedImage.TYPE_3BYTE_BGR);
      java.awt.Graphics pen = image.getGraphics();
      pen.fillRect(0, 0, 8660, 5774);
      for (int i = 0; i < 20_000; i++) {
        pen.setColor(new Color(random.nextInt()));
        pen.drawRect(random.nextInt(8660), random.nextInt(5774), 120, 40);
      }
      ImageIO.write(image, format, folder.resolve("large." + format).toFile());
      samples.put("a 50-megapixel " + format, folder.resolve("large." + format));
    }
    for (int megabytes : new int[] {4, 40}) {
      samples.put(
          "a " + megabytes + " MB log",
          Files.writeString(
              folder.resolve(megabytes + ".log"),
              Bench.words(random, 1 << 20).replace(". ", "\n").repeat(megabytes)));
    }
    for (Map.Entry<String, Path> sample : samples.entrySet()) {
      Bench.time(
          "API: attach " + sample.getKey(), () -> consilium.attachments().read(sample.getValue()));
    }
    for (String name : List.of("a 300-page PDF", "a 50-megapixel png", "a 50-megapixel jpeg")) {
      Bench.time(
          "Command: --dry-run with " + name,
          () ->
              Bench.run(
                  environment, "-p", "Shard?", "--dry-run", "-a", samples.get(name).toString()));
    }
  }
}
