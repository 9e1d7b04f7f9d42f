from io import BytesIO

from python_calamine import CalamineWorkbook


def rows_of(workbook):
    sheet = CalamineWorkbook.from_filelike(BytesIO(workbook)).get_sheet_by_index(0, load_merged_cells=False)
    return list(map(tuple, sheet.to_python()))
