package dev.consilium.documents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.CellRangeAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest extends WithDocuments {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void bothFormatsGiveWhatExcelShows(boolean xlsx) throws IOException {
    try (Workbook book = WorkbookFactory.create(xlsx)) {
      Sheet sheet = book.createSheet("Costs");
      row(sheet, 0, "Budget");
      row(sheet, 2, "Region", "Due", "Margin", "Password");
      row(sheet, 3, "EU", "", "secret margin", "Hq7-zzLp02m");
      row(sheet, 4, "", "", "", "Wm3-yyKo93n");
      row(sheet, 5, "filtered away");
      CellStyle date = book.createCellStyle();
      date.setDataFormat((short) 14);
      Cell due = sheet.getRow(3).createCell(1);
      due.setCellValue(47880);
      due.setCellStyle(date);
      Cell sum = sheet.getRow(4).createCell(1);
      sum.setCellFormula("40+2");
      sum.setCellValue(42);
      sheet.addMergedRegion(CellRangeAddress.valueOf("A4:A5"));
      sheet.setColumnHidden(2, true);
      sheet.getRow(5).setZeroHeight(true);
      row(book.createSheet("Salaries"), 0, "private");
      book.setSheetHidden(1, true);

      assertThat(read("costs", written(book::write)))
          .isEqualTo(
              """
          # Sheet Costs (A1:D5)
          Budget

          | Region | Due | Password |
          |---|---|---|
          | EU | 2031-02-01 | [redacted] |
          | EU | 42 | [redacted] |

          [Left out of this text: 1 hidden or filtered row, 1 hidden column and 1 hidden sheet]""");
    }
    assertThat(notes()).contains("1 hidden sheet (Salaries)");
  }

  private static void row(Sheet sheet, int number, String... values) {
    Row row = sheet.createRow(number);
    IntStream.range(0, values.length).forEach(i -> row.createCell(i).setCellValue(values[i]));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      dd/mm/yyyy hh:mm | 47880.5       | 2031-02-01 12:00
      mmm-yy           | 47880         | 2031-02
      [h]:mm           | 1.5           | 36:00
      0.0%             | 0.256         | 25.6%
      0.0 "days"       | 2.5           | 2.5 days
      General          | 1234567890123 | 1234567890123
      ;;;              | 4             | [hidden]
      """)
  void numbersAreShownByTheirFormat(String format, double value, String shown) {
    assertThat(new NumberFormats(false).shown(value, 170, format)).isEqualTo(shown);
  }

  private static byte[] workbook(String settings, String rows, String string) throws Exception {
    return packaged(
        "xl",
        "<workbook>" + settings + "<sheets><sheet name='One' r:id='sheet'/></sheets></workbook>",
        Map.of(
            "sheet",
            "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
            "sharedStrings",
            "<sst><si><t>" + string + "</t></si></sst>",
            "styles",
            "<styleSheet><cellXfs><xf/><xf numFmtId='14'/></cellXfs></styleSheet>"));
  }

  @Test
  void aFormulaThatWasNeverCalculatedIsNotTakenForZero() throws Exception {
    assertThat(
            read(
                "made.xlsx",
                workbook(
                    "<workbookPr date1904='1'/><calcPr fullCalcOnLoad='1'/>",
                    "<row><c><f>1+2</f><v>0</v></c><c><f>A1</f></c><c s='1'><v>1</v></c><c t='e'><v>#N/A</v></c><c t='s'><v>0</v></c></row>",
                    "a_x000A_b")))
        .contains("| =1+2 | =A1 | 1904-01-02 | #N/A | a <br> b |");
    assertThat(notes()).contains("2 formula results");
  }

  @Test
  void tooMuchTextIsRefusedBeforeTheRestIsRead() throws Exception {
    byte[] file =
        workbook(
            "",
            "<row><c t='s'><v>0</v></c></row>".repeat(600) + "<never closed",
            "x".repeat(10_000));

    assertThatThrownBy(() -> read("dump.xlsx", file))
        .hasMessageContaining("dump.xlsx has more than 5 million characters");
  }
}
