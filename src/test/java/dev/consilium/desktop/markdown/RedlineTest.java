package dev.consilium.desktop.markdown;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RedlineTest {
  @Test
  void wordsAreMarkedInsideEmphasisAndListItems() {
    assertThat(
            marked(
                "3. Wait **two full seconds** before the next retry of it.",
                "3. Wait **ten full seconds** before the next retry of it."))
        .containsExactly("± 3. Wait [-two-] {+ten+} full seconds before the next retry of it.");
    assertThat(lines("Wait **two seconds** now.", "Wait **ten seconds** now.").getFirst().spans())
        .filteredOn(span -> span.text().equals("ten"))
        .singleElement()
        .matches(span -> span.ink().styles().containsAll(List.of("md-strong", "md-ins")));
  }

  @Test
  void aRewrittenParagraphIsShownWholeAndItsNeighboursAreKept() {
    assertThat(
            marked(
                "Keep this.\n\nRename the column in place.\n\nAnd this.",
                "Keep this.\n\nUse three releases instead.\n\nAnd this."))
        .containsExactly(
            "Keep this.",
            "− Rename the column in place.",
            "+ Use three releases instead.",
            "And this.");
  }

  @Test
  void codeIsMarkedByTheLineInOneBlock() {
    List<Line> lines =
        lines(
            "```sql\nBEGIN;\nSET lock_timeout = '9s';\n```",
            "```sql\nBEGIN;\nSET lock_timeout = '2s';\nCOMMIT;\n```");
    assertThat(lines.stream().map(RedlineTest::marked))
        .containsExactly(
            "BEGIN;",
            "− SET lock_timeout = '[-9s-]';",
            "+ SET lock_timeout = '{+2s+}';",
            "+ COMMIT;");
    assertThat(lines).filteredOn(line -> line.block().styles().contains("md-first")).hasSize(1);
  }

  @Test
  void codeThatWasOnlyIndentedIsShownOnce() {
    assertThat(
            marked(
                "```\nwhile (on) {\n  poll();\n}\n```",
                "```\ntry {\n  while (on) {\n    poll();\n  }\n}\n```"))
        .contains("+ try {", "±   while (on) {", "±     poll();")
        .noneMatch(line -> line.startsWith("−"));
  }

  @Test
  void aTableKeepsItsColumns() {
    String head = "| Way | Downtime |\n|---|---|\n";
    assertThat(
            marked(
                head + "| Rename in place | None |\n| Copy | Hours |",
                head + "| Rename in place | Minutes |\n| Expand | Zero |"))
        .containsExactly(
            "Way\tDowntime",
            "± Rename in place\t[-None-] {+Minutes+}",
            "− Copy\tHours",
            "+ Expand\tZero",
            "");
  }

  @Test
  void chineseIsMarkedByTheCharacter() {
    assertThat(marked("先备份，再迁移数据库。", "先备份，再升级数据库。")).containsExactly("± 先备份，再[-迁移-] {+升级+}数据库。");
  }

  @Test
  void noTextCanPassForAMarkOrANote() {
    String text =
        "<ins>a</ins> <del>b</del> ~~c~~ [d](md-ins) {+e+} [-f-]\n\n```diff\n+ g\n- h\n```";
    assertThat(lines(text, text))
        .allMatch(line -> line.block().mark() == Line.Mark.KEPT)
        .flatMap(Line::spans)
        .flatMap(span -> span.ink().styles())
        .doesNotContain("md-ins", "md-del", "md-gone");

    Piece note = new Piece.Note(List.of(Piece.Phrase.of("[pay](https://example.org)\n# now")));
    assertThat(MarkdownLayout.lines(MarkdownLayout.parts(note, same -> same), 600))
        .flatMap(Line::spans)
        .containsExactly(new Line.Span("[pay](https://example.org) # now", Line.Ink.PLAIN));
  }

  @Test
  void bothVersionsCanAlwaysBeReadFromTheMarks() {
    Random random = new Random(14);
    for (int trial = 0; trial < 300; trial++) {
      String before = document(random);
      String after = document(random);
      List<Part> merged = Redline.of(Parts.of(before), Parts.of(after));
      assertThat(side(merged, Line.Mark.ADDED, "md-ins"))
          .isEqualTo(side(Parts.of(before), Line.Mark.ADDED, ""));
      assertThat(side(merged, Line.Mark.REMOVED, "md-del"))
          .isEqualTo(side(Parts.of(after), Line.Mark.ADDED, ""));
    }
  }

  private static String document(Random random) {
    List<String> bits =
        List.of(
            "lock ",
            "the table ",
            "**now** ",
            "`x` ",
            "🙂",
            "数据",
            "\n",
            "\n\n",
            "\n- ",
            "\n## ",
            "\n```\n",
            "\n\n| a | b |\n|---|---|\n| c<br>d | ");
    return random.ints(random.nextInt(20), 0, bits.size()).mapToObj(bits::get).collect(joining());
  }

  private static List<String> side(List<Part> parts, Line.Mark otherRows, String otherWords) {
    return parts.stream()
        .flatMap(part -> part.rows().stream())
        .filter(row -> row.mark() != otherRows)
        .flatMap(row -> row.cells().stream())
        .map(
            cell ->
                Line.text(
                    cell.stream()
                        .filter(span -> !span.equals(Redline.GAP))
                        .filter(span -> !span.ink().styles().contains(otherWords))
                        .toList()))
        .map(String::strip)
        .toList();
  }

  private static List<Line> lines(String before, String after) {
    return MarkdownLayout.lines(
        MarkdownLayout.parts(new Piece.Tracked(before, after), same -> same), 600);
  }

  private static List<String> marked(String before, String after) {
    return lines(before, after).stream().map(RedlineTest::marked).toList();
  }

  private static String marked(Line line) {
    String text =
        line.spans().stream()
            .map(
                span ->
                    (span.ink().styles().contains("md-ins")
                            ? "{+%s+}"
                            : span.ink().styles().contains("md-del") ? "[-%s-]" : "%s")
                        .formatted(span.text()))
            .collect(joining())
            .replace("-][-", "")
            .replace("+}{+", "");
    return Stream.of(line.block().mark().sign, line.block().marker(), text)
        .filter(each -> !each.isEmpty())
        .collect(joining(" "));
  }
}
