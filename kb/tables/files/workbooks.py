"""XLSX, XLS and ODS files as grids.

Calamine lays a sheet out in full, up to its last filled cell, so a tiny file can ask for gigabytes.
A zipped workbook is therefore measured before it is opened.
"""

import datetime
import io
import re
import shutil
import zipfile
from collections import defaultdict
from functools import cache
from typing import IO, Any
from xml.parsers import expat

from kb import limits
from kb.language import _
from kb.problems import KBError, Problem
from kb.tables.files import unseen
from kb.tables.files.grid import Grid, check_cells, column_number
from kb.text import exact_number

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""[<:]c\s(?:[^<>]{0,200}?\s)?r=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]{0,200}(?<!/)>""")


def recognises(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read(data: bytes) -> tuple[str, list[Grid]]:
    """Return the format's name, and the sheets that hold anything."""
    try:
        kind = _measure(data) if data.startswith(_ZIP) else "XLS"
        grids = _grids(data if kind == "XLS" else _zipped_anew(data), has_merges=kind != "ODS")
        return kind, unseen.settled(data, kind, grids)
    except (KBError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a damaged file can fail in any way, and a Rust panic is no Exception
        message = _("I can't open this as a workbook. Save it again as XLSX or CSV, without a password.")
        raise KBError(Problem("", message)) from error


def _zipped_anew(data: bytes) -> bytes:
    """Calamine refuses a zip whose two records of a part differ at all, as their times do in some real workbooks."""
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, True, 1) as new:
        for name in dict.fromkeys(old.namelist()):
            with old.open(name) as part, new.open(name, "w") as copy:
                shutil.copyfileobj(part, copy)
    return output.getvalue()


def _grids(data: bytes, has_merges: bool) -> list[Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    grids, cells, shared = [], 0, cache(str)  # cells that are alike then share one string
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=has_merges)
            cells += (sheet.total_height + 1) * (sheet.total_width + 1)
            check_cells(cells)
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = [list(map(shared, map(_text, row))) for row in values]
            spans = defaultdict(list)
            for (top, left), (bottom, right) in sheet.merged_cell_ranges if has_merges else ():
                _fill_down(rows[top : bottom + 1], left)
                for row in range(top, min(bottom + 1, len(rows))) if right > left else ():
                    spans[row + 1].append(range(left, min(right + 1, len(rows[row]) + left + 1)))
            if filled := {number: row for number, row in enumerate(rows, 1) if any(row)}:
                grids.append(Grid(about.name, filled, about.visible != SheetVisibleEnum.Visible, spans=dict(spans)))
    return grids


def _fill_down(rows: list[list[str]], column: int) -> None:
    """Give a merged cell's text to each row that it spans."""
    for row in rows[1:]:
        if column < len(row) and any(row):
            row[column] = rows[0][column]


def _text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float):
        return exact_number(cell)
    if isinstance(cell, int | datetime.date | datetime.time | datetime.timedelta):
        return str(cell).lower()
    return str(cell.value)  # a formula's error, such as #DIV/0!


def _measure(data: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNZIPPED_BYTES:
            message = _("Unzipped, the workbook is past the limit of {limit} MB. Save the table as CSV.")
            raise KBError(Problem("", message.format(limit=limits.UNZIPPED_BYTES // 2**20)))
        cells = 0
        for member in archive.infolist():
            with archive.open(member) as part:
                cells += _ods_cells(part) if member.filename == "content.xml" else _xlsx_cells(part)
            check_cells(cells)
        return "ODS" if "content.xml" in archive.namelist() else "XLSX"


def _xlsx_cells(part: IO[bytes]) -> int:
    height = width = 0
    chunk = b""
    while more := part.read(2**20):
        chunk = chunk[-500:] + more
        if found := _FILLED_CELL.findall(chunk):
            columns, rows = map(set, zip(*found, strict=True))
            height, width = max(height, *map(int, rows)), max(width, *map(column_number, columns))
            check_cells(height * width)
    return height * width


def _ods_cells(part: IO[bytes]) -> int:
    """Count cells with their repeats written out. Sheets end in huge empty repeats, which cost nothing."""
    earlier = row = column = height = width = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal earlier, row, column, height, width
        if tag == "table:table":
            earlier, row, height, width = earlier + height * width, 0, 0, 0
        elif tag == "table:table-row":
            row, column = row + abs(int(attributes.get("table:number-rows-repeated", 1))), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            column += abs(int(attributes.get("table:number-columns-repeated", 1)))
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                height, width = row, max(width, column)
                check_cells(earlier + height * width)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.ParseFile(part)
    return earlier + height * width
