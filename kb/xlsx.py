"""Rows to an XLSX file. Text is always written as text, so that it can't become a formula or a link."""

import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from kb.language import _
from kb.problems import KBError, Problem
from kb.tables.files.grid import place

Cell = str | float | None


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


def _add(book: Any, page: Page) -> None:
    sheet = book.add_worksheet(page.name)
    heading = book.add_format({"bold": True, "font_color": "white", "bg_color": "#2F5D8A", "valign": "vcenter"})
    body = book.add_format({"text_wrap": True, "valign": "top", "align": "left"})
    rows = iter(page.rows)
    top = [page.header, *islice(rows, 100)]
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
            if (cell or cell == 0) and _put(sheet, number, column, cell, body if number else heading):
                message = _("This doesn't fit in a workbook. Choose YAML or JSON.")
                raise KBError(Problem(place(page.name, number + 1, column), message))


def _put(sheet: Any, row: int, column: int, cell: Cell, style: Any) -> Any:
    """Write one cell, and return XlsxWriter's error code. A number that would lose a digit goes as text."""
    if isinstance(cell, int | float) and float(f"{cell:.16g}") == cell:
        return sheet.write_number(row, column, cell, style)
    text = str(cell)
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take this for its own markup
        text += " "
    return sheet.write_string(row, column, text, style)
