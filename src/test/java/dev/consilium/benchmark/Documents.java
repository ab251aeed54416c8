package dev.consilium.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.consilium.support.Json;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes attachments of about a thousand characters to each of {@code size} parts. The Office files
 * are written as XML, since the packaged application lacks the library's writers.
 */
record Documents(Path folder, int size, Random random) {
  private static final String SCHEMAS = "http://schemas.openxmlformats.org/";
  private static final String RELATIONS = SCHEMAS + "officeDocument/2006/relationships";

  Path word() throws IOException {
    String paragraph = "<p><r><t>%s</t></r></p>";
    String cell = "<tc>" + paragraph + "</tc>";
    String part = paragraph + "<tbl>" + ("<tr>" + cell.repeat(2) + "</tr>").repeat(2) + "</tbl>";
    return office(
        "docx",
        "word/",
        "wordprocessingml.document",
        Map.of(
            "main.xml",
            "<document xmlns='"
                + SCHEMAS
                + "wordprocessingml/2006/main'><body>"
                + each(
                    size,
                    _ -> part.formatted(words(800), words(40), words(40), words(40), words(40)))
                + "</body></document>"));
  }

  Path slides() throws IOException {
    Map<String, String> parts = new HashMap<>();
    for (int i = 0; i < size; i++) {
      parts.put(
          "part" + i + ".xml",
          "<sld><cSld><spTree>"
              + each(5, _ -> "<sp><txBody><p><r><t>" + words(200) + "</t></r></p></txBody></sp>")
              + "</spTree></cSld></sld>");
    }
    parts.put(
        "main.xml",
        "<presentation xmlns:r='"
            + RELATIONS
            + "'><sldIdLst>"
            + each(size, "<sldId r:id='r%d'/>"::formatted)
            + "</sldIdLst></presentation>");
    parts.put("_rels/main.xml.rels", relations(size, "slide", "part%d.xml"));
    return office("pptx", "ppt/", "presentationml.presentation", parts);
  }

  Path workbook() throws IOException {
    String rows =
        each(
            size * 10,
            _ ->
                "<row><c t='inlineStr'><is><t>"
                    + words(20)
                    + "</t></is></c>"
                    + each(7, _ -> "<c><v>" + random.nextInt(10_000_000) / 100.0 + "</v></c>")
                    + "</row>");
    return office(
        "xlsx",
        "xl/",
        "spreadsheetml.sheet",
        Map.of(
            "main.xml",
                "<workbook xmlns:r='"
                    + RELATIONS
                    + "'><sheets><sheet name='Orders' r:id='r0'/></sheets></workbook>",
            "_rels/main.xml.rels", relations(1, "worksheet", "part%d.xml"),
            "part0.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"));
  }

  Path notebook() throws IOException {
    List<?> cells =
        IntStream.range(0, size)
            .mapToObj(
                i ->
                    Map.of(
                        "cell_type",
                        "code",
                        "execution_count",
                        i,
                        "source",
                        lines(500),
                        "outputs",
                        List.of(
                            Map.of("output_type", "stream", "text", lines(500)),
                            Map.of(
                                "output_type",
                                "display_data",
                                "data",
                                Map.of("image/png", "QUJD".repeat(5000))))))
            .toList();
    return Files.writeString(
        file("ipynb"), Json.write(Map.of("nbformat", 4, "metadata", Map.of(), "cells", cells)));
  }

  Path wikiExport() throws IOException {
    return Files.writeString(
        file("doc"),
        "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=\"b\"\n\n--b\nContent-Type: text/html; charset=UTF-8\n\n<html><body>"
            + each(
                size,
                _ ->
                    "<h2>%s</h2><p>%s</p><table><tr><td>%s</td><td>%s</td></tr></table>\n"
                        .formatted(words(30), words(800), words(80), words(80)))
            + "</body></html>\n--b--\n");
  }

  /** Every other line has something to mask. */
  Path secrets() throws IOException {
    return Files.writeString(
        file("log"),
        each(
            size * 8,
            _ ->
                "%s\nDB_PASSWORD=x%x url=postgres://app:y%x@db/orders\n"
                    .formatted(words(40), random.nextLong(), random.nextLong())));
  }

  Path legacyEncoding() throws IOException {
    return Files.writeString(
        file("txt"),
        each(size * 12, _ -> "Die Größe der Tabelle ändert sich: " + words(40) + "\n"),
        Charset.forName("windows-1252"));
  }

  /** {@code content} goes under {@code root}, by which an Office file is known. */
  private Path office(String ending, String root, String kind, Map<String, String> content)
      throws IOException {
    Map<String, String> parts = new HashMap<>();
    content.forEach((name, xml) -> parts.put(root + name, xml));
    parts.put("_rels/.rels", relations(1, "officeDocument", root + "main.xml"));
    parts.put(
        "[Content_Types].xml",
        """
        <Types xmlns='%spackage/2006/content-types'>
        <Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>
        <Default Extension='xml' ContentType='application/xml'/>
        <Override PartName='/%smain.xml' ContentType='application/vnd.openxmlformats-officedocument.%s.main+xml'/>
        </Types>
        """
            .formatted(SCHEMAS, root, kind));
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file(ending)))) {
      for (String name : parts.keySet().stream().sorted().toList()) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(parts.get(name).getBytes(UTF_8));
      }
    }
    return file(ending);
  }

  private static String relations(int count, String type, String target) {
    return "<Relationships xmlns='"
        + SCHEMAS
        + "package/2006/relationships'>"
        + each(
            count,
            i ->
                "<Relationship Id='r%d' Type='%s/%s' Target='%s'/>"
                    .formatted(i, RELATIONS, type, target.formatted(i)))
        + "</Relationships>";
  }

  private Path file(String ending) {
    return folder.resolve("of" + size + "." + ending);
  }

  private String words(int characters) {
    return Bench.words(random, characters);
  }

  private String lines(int characters) {
    return words(characters).replace(". ", "\n");
  }

  private static String each(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining());
  }
}
