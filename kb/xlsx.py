"""Rows to an XLSX file. Text is always written as text, so that it can't become a formula or a link.

XlsxWriter lays out the workbook, with its styles, menus and empty sheets. The cells are written here and put into
those sheets, since XlsxWriter takes several times as long over each. One row at a time is held.
"""

import io
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from html import escape
from itertools import chain, islice
from math import isfinite
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from kb import limits
from kb.language import _
from kb.problems import KBError, Problem
from kb.tables.files.grid import letters, place

Cell = str | float | None
Row = Sequence[Cell] | dict[int, Cell]  # a row with few cells can give them by column

CELL_LENGTH = 32_767
# XLSX writes what XML can't hold as _x0001_, so text that already looks like that has its first character escaped.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


@dataclass(frozen=True)
class Page:
    """A sheet to write. `menus` and `tips` are by column: its drop-down list, and the note on its header."""

    name: str
    header: Sequence[str]
    rows: Iterable[Row]
    menus: Mapping[int, Sequence[str]] = field(default_factory=dict)
    tips: Mapping[int, str] = field(default_factory=dict)
    widest: int = 50  # characters in a column; longer text wraps


def workbook(pages: Iterable[Page]) -> bytes:
    import xlsxwriter

    frame, output, contents = io.BytesIO(), io.BytesIO(), {}
    with xlsxwriter.Workbook(frame, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "font_color": "white", "bg_color": "#2F5D8A", "valign": "vcenter"})
        body = book.add_format({"text_wrap": True, "valign": "top", "align": "left"})
        for number, page in enumerate(pages, 1):
            rows = iter(page.rows)
            top = [page.header, *islice(rows, 100)]
            _lay_out(book.add_worksheet(page.name), page, top, heading, body)
            contents[f"xl/worksheets/sheet{number}.xml"] = page, chain(top, rows)
    with ZipFile(frame) as empty, ZipFile(output, "w", ZIP_DEFLATED, compresslevel=2) as full:
        for name in empty.namelist():
            with full.open(name, "w") as part:
                if name in contents:
                    _fill(part, empty.read(name).decode(), *contents[name])
                else:
                    part.write(empty.read(name))
    return output.getvalue()


def _lay_out(sheet: Any, page: Page, top: Sequence[Row], heading: Any, body: Any) -> None:
    """Give a sheet all but its cells. The columns are as wide as its first rows need."""
    widths = dict.fromkeys(range(len(page.header)), 12)
    for row in top:
        for column, cell in _cells(row):
            if column in widths:
                widths[column] = max(widths[column], len(str(cell or "")) + 3)
    for column, width in widths.items():
        sheet.set_column(column, column, min(width, page.widest), body)
    for column, menu in page.menus.items():
        sheet.data_validation(1, column, 2000, column, {"validate": "list", "source": list(menu), "show_error": False})
    for column, tip in page.tips.items():
        sheet.data_validation(0, column, 0, column, {"validate": "any", "input_message": tip[:255]})
    sheet.freeze_panes(1, 0)
    sheet.write_blank("A1", None, heading)  # `_fill` takes its styles from these two
    sheet.write_blank("A2", None, body)


def _fill(part: IO[bytes], empty: str, page: Page, rows: Iterable[Row]) -> None:
    """Write a sheet with its rows in place. They wait in a file, since their count comes before them."""
    before, blanks, after = re.split("</?sheetData>", empty)
    heading, body = re.findall(r'<c r="A." s="(\d+)"', blanks)
    with TemporaryFile() as waiting:
        extent = _write_rows(waiting, page, rows, heading, body)
        before = re.sub("<dimension [^>]*>", f'<dimension ref="A1:{extent}"/>', before)
        part.write(f"{before}<sheetData>".encode())
        waiting.seek(0)
        shutil.copyfileobj(waiting, part)
    part.write(f"</sheetData>{after}".encode())


def _write_rows(file: IO[bytes], page: Page, rows: Iterable[Row], heading: str, body: str) -> str:
    """Write rows as XML, and name the cell in their far corner."""
    width = 1
    for number, row in enumerate(rows, 1):
        line = str(number)
        style, height = (body, "") if number > 1 else (heading, ' ht="24" customHeight="1"')
        parts = [f'<row r="{line}"{height}>']
        for column, cell in _cells(row):
            if cell or cell == 0:
                if not (rest := _rest_of_cell(cell, style)) or column >= limits.COLUMNS or number > limits.ROWS:
                    message = _("This doesn't fit in a workbook. Choose YAML or JSON.")
                    raise KBError(Problem(place(page.name, number, column), message))
                parts += _start_of_cell(column), line, rest
                if column >= width:
                    width = column + 1
        file.write(f"{''.join(parts)}</row>".encode())
    return f"{letters(width - 1)}{number}"


def _cells(row: Row) -> Iterable[tuple[int, Cell]]:
    return sorted(row.items()) if isinstance(row, dict) else enumerate(row)


@cache
def _start_of_cell(column: int) -> str:
    return f'<c r="{letters(column)}'


@lru_cache(4096)
def _rest_of_cell(cell: str | float, style: str) -> str | None:
    """Give the XML that follows a cell's name, unless it is too long. A number that would lose a digit goes as text."""
    if not isinstance(cell, str) and isfinite(cell) and float(f"{cell:.16g}") == cell:
        return f'" s="{style}"><v>{cell:.16g}</v></c>'
    if len(text := str(cell)) > CELL_LENGTH:
        return None
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(text, quote=False))
    return f'" s="{style}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
