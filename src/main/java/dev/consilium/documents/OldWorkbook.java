package dev.consilium.documents;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.poi.hssf.usermodel.HSSFChart;
import org.apache.poi.hssf.usermodel.HSSFComment;
import org.apache.poi.hssf.usermodel.HSSFObjectData;
import org.apache.poi.hssf.usermodel.HSSFPicture;
import org.apache.poi.hssf.usermodel.HSSFShape;
import org.apache.poi.hssf.usermodel.HSSFShapeGroup;
import org.apache.poi.hssf.usermodel.HSSFShapeTypes;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFSimpleShape;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DataFormat;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.SheetVisibility;

/** An .xls workbook. */
final class OldWorkbook {
  private OldWorkbook() {}

  static String read(DirectoryNode root, Extract extract) throws IOException {
    try (HSSFWorkbook workbook = new HSSFWorkbook(root, false)) {
      NumberFormats formats =
          new NumberFormats(workbook.getInternalWorkbook().isUsing1904DateWindowing());
      List<String> sheets = new ArrayList<>();
      for (int i = 0; i < workbook.getNumberOfSheets(); i++) {
        if (workbook.getSheetVisibility(i) == SheetVisibility.VISIBLE) {
          sheets.add(
              sheet(
                  workbook.getSheetAt(i),
                  formats,
                  new Grid(extract, sheets.stream().mapToLong(String::length).sum()),
                  extract));
        } else {
          extract.leaveOut("hidden sheet", workbook.getSheetName(i));
        }
      }
      return Blocks.join(sheets.stream());
    }
  }

  private static String sheet(HSSFSheet sheet, NumberFormats formats, Grid grid, Extract extract) {
    DataFormat patterns = sheet.getWorkbook().createDataFormat();
    for (Row row : sheet) {
      if (row.getZeroHeight()) {
        grid.hideRow(row.getRowNum());
      }
      for (Cell cell : row) {
        grid.put(
            row.getRowNum(),
            cell.getColumnIndex(),
            value(cell, formats, patterns),
            sheet.getWorkbook().getFontAt(cell.getCellStyle().getFontIndex()).getStrikeout());
      }
    }
    grid.hideColumns(sheet::isColumnHidden);
    sheet.getMergedRegions().forEach(grid::merge);
    sheet.getHyperlinkList().forEach(_ -> extract.leaveOut("link target"));
    if (HSSFChart.getSheetCharts(sheet).length > 0) {
      // POI reads no drawing or comment that is stored after a chart.
      extract.leaveOut(
          "chart",
          "and perhaps the comments and shapes of its sheet; save it as .xlsx to send those");
    }
    new TreeMap<>(sheet.getCellComments())
        .forEach(
            (cell, comment) ->
                grid.comment(cell.getRow(), cell.getColumn(), comment.getString().getString()));
    return grid.text(
        sheet.getSheetName(),
        sheet.getDrawingPatriarch() == null
            ? ""
            : drawn(sheet.getDrawingPatriarch().getChildren(), extract));
  }

  private static String value(Cell cell, NumberFormats formats, DataFormat patterns) {
    short format = cell.getCellStyle().getDataFormat();
    return switch (cell.getCellType() == CellType.FORMULA
        ? cell.getCachedFormulaResultType()
        : cell.getCellType()) {
      case STRING -> cell.getStringCellValue();
      case NUMERIC -> formats.shown(cell.getNumericCellValue(), format, patterns.getFormat(format));
      case BOOLEAN -> cell.getBooleanCellValue() ? "TRUE" : "FALSE";
      case ERROR -> FormulaError.forInt(cell.getErrorCellValue()).getString();
      default -> "";
    };
  }

  private static String drawn(List<HSSFShape> shapes, Extract extract) {
    return Blocks.join(
        shapes.stream()
            .map(
                shape ->
                    switch (shape) {
                      case HSSFComment _ -> "";
                      case HSSFObjectData _ -> extract.gap("embedded object", "");
                      case HSSFPicture picture when picture.getPictureIndex() > 0 ->
                          extract.picture(
                              picture.getPictureData().getData(),
                              OldSlides.crop(picture.getOptRecord()),
                              "");
                      case HSSFSimpleShape box when box.getShapeType() == HSSFShapeTypes.TextBox ->
                          box.getString().getString();
                      case HSSFShapeGroup group -> drawn(group.getChildren(), extract);
                      default -> extract.gap("drawing", "");
                    }));
  }
}
