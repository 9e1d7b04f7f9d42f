"""Rows to an XLSX file. Text is always written as text, so that it can't become a formula or a link."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from html import escape
from itertools import chain, islice
from typing import Any

from kb import limits
from kb.language import _
from kb.problems import KBError, Problem
from kb.tables.grid import letters, place

Cell = str | float | None
_TOP = 100  # rows that decide the columns' widths
_LONGEST = 32_767  # characters in a cell
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


@dataclass(frozen=True)
class Page:
    """A sheet to write. `menus` and `tips` are by column: its drop-down list, and the note on its header."""

    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    menus: Mapping[int, Sequence[str]] = field(default_factory=dict)
    tips: Mapping[int, str] = field(default_factory=dict)
    widest: int = 50  # characters in a column; longer text wraps


def workbook(pages: Iterable[Page]) -> bytes:
    import xlsxwriter

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"constant_memory": True}) as book:
        for page in pages:
            _add(book, page)
    return output.getvalue()


def long_workbook(page: Page) -> bytes:
    """Write one long sheet. XlsxWriter makes its top, and the rest is streamed in, which is many times quicker."""
    rows = iter(page.rows)
    top = workbook([replace(page, rows=list(islice(rows, _TOP)))])
    names = [letters(column) for column in range(len(page.header))]
    output = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(top)) as source,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, True, 3) as book,
    ):
        for name in source.namelist():
            head, end, tail = source.read(name).partition(b"</sheetData>")
            with book.open(name, "w") as part:
                part.write(re.sub(rb"<dimension [^>]*>", b"", head))  # the sheet's size, which is optional
                for number, row in enumerate(rows if end else (), _TOP + 2):
                    if number > limits.ROWS:
                        raise _too_big("")
                    pairs = zip(names, row, strict=False)
                    cells = [f'<c r="{at}{number}"{_xml(cell)}</c>' for at, cell in pairs if cell or cell == 0]
                    part.write(f'<row r="{number}">{"".join(cells)}</row>'.encode())
                part.write(end + tail)
    return output.getvalue()


@lru_cache(maxsize=4096)
def _xml(cell: str | float) -> str:
    """Write the rest of a cell's element. Style 2 is the body's: XlsxWriter numbers styles as it meets them."""
    if _is_exact(cell):
        return f' s="2"><v>{cell:.16g}</v>'
    if len(str(cell)) > _LONGEST:
        raise _too_big("")
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(str(cell)))
    return f' s="2" t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'


def _is_exact(cell: Cell) -> bool:
    return isinstance(cell, int | float) and float(f"{cell:.16g}") == cell


def _add(book: Any, page: Page) -> None:
    sheet = book.add_worksheet(page.name)
    heading = book.add_format({"bold": True, "font_color": "white", "bg_color": "#2F5D8A", "valign": "vcenter"})
    body = book.add_format({"text_wrap": True, "valign": "top", "align": "left"})
    rows = iter(page.rows)
    top = [page.header, *islice(rows, _TOP)]
    for column in range(len(page.header)):
        longest = max(len(str(row[column] or "")) for row in top if column < len(row))
        sheet.set_column(column, column, min(max(longest + 3, 12), page.widest), body)
    for column, menu in page.menus.items():
        sheet.data_validation(1, column, 2000, column, {"validate": "list", "source": list(menu), "show_error": False})
    for column, tip in page.tips.items():
        sheet.data_validation(0, column, 0, column, {"validate": "any", "input_message": tip[:255]})
    sheet.freeze_panes(1, 0)
    sheet.set_row(0, 24)
    for number, row in enumerate(chain(top, rows)):
        for column, cell in enumerate(row):
            if cell not in (None, "") and _put(sheet, number, column, cell, body if number else heading):
                raise _too_big(place(page.name, number + 1, column))


def _too_big(where: str) -> KBError:
    return KBError(Problem(where, _("This doesn't fit in a workbook. Choose YAML or JSON.")))


def _put(sheet: Any, row: int, column: int, cell: Cell, style: Any) -> Any:
    """Write one cell, and return XlsxWriter's error code. A number that would lose a digit goes as text."""
    if _is_exact(cell):
        return sheet.write_number(row, column, cell, style)
    text = str(cell)
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take this for its own markup
        text += " "
    return sheet.write_string(row, column, text, style)
