"""From the sheets to the one table that is to be read. Where only the operator knows which cells make it, ask."""

from collections.abc import Sequence
from itertools import islice

from kb.language import _
from kb.problems import Alternative, KBError, Problem, Unclear, line, listed, quote
from kb.tables import book, reshaping
from kb.tables.building import sheets
from kb.tables.building.facts import Gathered
from kb.tables.files.grid import Grid, first_filled, place
from kb.tables.planning import offering, refusing, wishes
from kb.tables.planning.wishes import Options
from kb.tables.shape import blocks, bounds, finding, shifting, stacking, tidying, unfolding
from kb.tables.shape.table import HEADER, Column, Table


def other_sheets(grids: Sequence[Grid], options: Options) -> list[Alternative]:
    label = _("Read the sheet {name}")
    stale = (*offering.STALE, "header", "rest", "sheets", "tables", "case", "rules_in")
    names = [grid.name for grid in grids if book.has_columns(grid)][:6]
    return [wishes.changed(label.format(name=quote(name)), options, {"sheet": name}, stale) for name in names]


def together(main: Grid, unused: Sequence[Grid], grids: Sequence[Grid], options: Options) -> list[Grid]:
    """List the sheets that make the table, in the workbook's order."""
    if "sheet" in options and "sheets" not in options:
        return [main]
    alike = book.alike(main, unused)
    parts = [grid for grid in grids if grid is main or grid in alike]
    if alike and "sheets" not in options:
        answers = {_("Yes, and ask users which is theirs"): "asked", _("Yes, as one table"): "joined"}
        ways = wishes.ways("sheets", answers, options)
        message = _("The sheets {sheets} have like columns. Should I read them together?")
        problem = Problem("", message.format(sheets=listed([grid.name for grid in parts], 8)))
        raise Unclear(problem, alternatives=[*ways, *other_sheets(parts, options)])
    if not alike and "sheet" not in options and (rivals := book.rivals(main, unused)):
        names = listed([grid.name for grid in (main, *rivals)], 6)
        problem = Problem("", _("Which sheet should I read: {sheets}?").format(sheets=names))
        others = [grid for grid in grids if grid is not main and grid not in rivals]
        raise Unclear(problem, alternatives=other_sheets([main, *rivals, *others], options))
    return parts


def table(grids: Sequence[Grid], declared: Gathered) -> Table:
    tables = [(grid.name, _of_sheet(_shown(grid, declared.options), declared)) for grid in grids]
    way = wishes.one_of(("joined", "asked"), "sheets", declared.options.get("sheets", "joined"))
    whole = stacking.stacked(tables, is_asked=way == "asked") if tables[1:] else tables[0][1]
    if not _is_ours(grids[0], declared):
        whole = reshaping.by_case(unfolding.by_cause(whole), declared.options)
    return reshaping.by_model(whole, declared.options)


def _shown(grid: Grid, options: Options) -> Grid:
    """A few hidden rows are retired. Most of them may be hidden only by a filter that was left on."""
    whole = grid.unfiltered or grid
    if "hidden" not in options and len(whole.rows) > 2 * len(grid.rows):
        answers = {_("Yes: read every row"): "read", _("No: leave them out"): "skip"}
        message = _("Most rows of the sheet {name} are hidden, perhaps by a filter. Should I read them?")
        ways = wishes.ways("hidden", answers, options)
        raise Unclear(Problem("", message.format(name=quote(grid.name))), alternatives=ways)
    return whole if wishes.one_of(("read", "skip"), "hidden", options.get("hidden", "skip")) == "read" else grid


def _of_sheet(grid: Grid, declared: Gathered) -> Table:
    """Join a sheet's like tables. Only the operator knows what their titles are, or why their columns differ."""
    options = declared.options
    if (row := options.get("header", "")) and row not in ("0", *map(str, grid.rows)):
        raise KBError(Problem(f"header={row}", _("Write the number of the row that holds the headers.")))
    header = int(row) if row else None
    way = wishes.one_of(("joined", "asked", "first"), "tables", options.get("tables", "joined"))
    if header == 0 or _is_ours(grid, declared) or not grid.rows:
        return _table(grid, header, declared)
    if rules := reshaping.by_rule(grid, options):
        return rules
    first, *others = found = blocks.parted(grid, header or finding.header_of(grid))
    if others and "tables" not in options and any(b.title or b.headers != first.headers for b in others):
        raise _of_blocks(found, options)
    tables = [(first.title, _table(first.grid, header, declared))]
    if way != "first":
        tables += [(b.title, _table(b.grid, b.header, declared)) for b in others if max(b.grid.rows) > b.header]
    return stacking.stacked(tables, is_asked=way == "asked" and bool(first.title)) if tables[1:] else tables[0][1]


def _of_blocks(found: Sequence[blocks.Block], options: Options) -> Unclear:
    first, second, *_others = found
    answers = {_("Yes, and ask users which is theirs"): "asked"} if first.title else {}
    answers |= {_("Yes, as one table"): "joined", _("No: read only the first"): "first"}
    names = (
        listed([*dict.fromkeys(block.title for block in found)], 8) if first.title else wishes.glimpse(first.headers)
    )
    message = _("I see several tables with like columns: {names}. Should I read them together?").format(names=names)
    at = place(second.grid.name, second.header, first_filled(second.grid.rows[second.header]))
    ways = wishes.ways("tables", answers, options)
    return Unclear(Problem(at, message), alternatives=ways)


def _is_ours(grid: Grid, declared: Gathered) -> bool:
    return sheets.kind(grid) == "table" and bool(declared.questions)


def _table(grid: Grid, header: int | None, declared: Gathered) -> Table:
    options, is_ours = declared.options, _is_ours(grid, declared)
    is_whole = is_ours or wishes.one_of(("read", "skip"), "rest", options.get("rest", "skip")) == "read"
    table = finding.find(grid, header, options.get("commas", ""), is_whole)
    if table.columns and not is_ours:
        _ask_of_others(grid, table, options)
        _check_width(grid, table.columns[-1], options)
        table = _without_shifted(grid, table, options)
    if len(table.columns) < 2 or not table.height:
        raise refusing.refusal(_("I can't find a table here, with a row of headers and two or more columns."))
    if not (is_ours and declared.hypotheses):  # a download's names may be anything, and mean just what they say
        table = tidying.spelt_out(tidying.without_headings(table))
    if header is None and not (is_ours or "transpose" in options) and refusing.is_headless(table):
        answers = {_("It is data"): "0", _("It names the columns"): str(table.columns[0].numbers[HEADER])}
        message = _("The first row looks like data: {cells}. Is it? If so, it is best to add a row of headers above.")
        problem = Problem("", message.format(cells=wishes.glimpse([column.header for column in table.columns])))
        raise Unclear(problem, alternatives=wishes.ways("header", answers, options))
    return table


def _ask_of_others(grid: Grid, table: Table, options: Options) -> None:
    """Ask about what may be another table on the same sheet. Whoever picks a header's row has seen those beneath."""
    top = table.columns[0].numbers[HEADER]
    if "header" not in options and (upper := finding.table_above(grid, top)):
        ways = [
            wishes.changed(wishes.glimpse(grid.rows[n]), options, {"header": str(n), "rest": "skip"})
            for n in (upper, top)
        ]
        raise Unclear(Problem("", _("I see two tables, one above the other. Which should I read?")), alternatives=ways)
    for cut in table.cuts if "rest" not in options else ():
        answers = {_("Yes: leave them out"): "skip", _("No: it is one table"): "read"}
        message = _("Do notes or another table begin here, with {cells}?").format(cells=wishes.glimpse(cut.cells))
        ways = wishes.ways("rest", answers, options)
        lower = islice((n for n, row in grid.rows.items() if n > top and bounds.is_header(row)), 3)
        label = _("Read the table {headers} instead")
        ways += [
            wishes.changed(
                label.format(headers=wishes.glimpse(grid.rows[n])), options, {"header": str(n), "rest": "skip"}
            )
            for n in lower
        ]
        raise Unclear(Problem(cut.place, message), alternatives=ways)


def _check_width(grid: Grid, last: Column, options: Options) -> None:
    """If every line stops short of the last header, a comma may have cut a header in two and shifted the rest."""
    widths = {len(grid.rows[number]) for number in last.numbers[:HEADER]}
    if (
        len(widths) == 1
        and min(widths) <= last.position
        and last.cells[4:]
        and wishes.setting(last, "role") not in options
    ):
        message = _(
            "Every line has fewer cells than the header, so some headers may stand over the wrong columns. "
            "Check them, and put quotes around any that holds a comma."
        )
        answers = {
            _("They are right: {column} is empty").format(column=quote(last.title)): {
                wishes.setting(last, "role"): "ignore"
            }
        }
        raise wishes.question(last, message, options, answers)


def _without_shifted(grid: Grid, table: Table, options: Options) -> Table:
    way = wishes.one_of(("read", "skip"), "short", options.get("short", "skip"))
    if way == "read" or not (numbers := shifting.shifted(grid, table)):
        return table
    if "short" not in options:
        message = _("This line is short, and {cell} seems to belong under {column}. Is a separator missing?")
        last = quote(table.columns[-1].title)
        problems = [Problem(line(n), message.format(cell=quote(grid.rows[n][-1]), column=last)) for n in numbers[:5]]
        answers = {_("Yes: leave out such lines"): "skip", _("No: their last cells are empty"): "read"}
        raise Unclear(*problems, alternatives=wishes.ways("short", answers, options))
    message, gone = _("This line seems to lack a separator, so I left it out."), set(numbers)
    warnings = [Problem(line(number), message) for number in numbers]
    rows = [row for row, number in enumerate(table.columns[0].numbers[:HEADER]) if number not in gone]
    return Table([column.only(rows) for column in table.columns], (*table.warnings, *warnings))
