"""Grids to a KB: pick the sheet, see how it lies, let its layout fill a draft, and say what was understood."""

import re
from collections.abc import Callable

from kb.building import Reading, Settings, build
from kb.language import _
from kb.problems import Alternative, KBError, Problem, did_you_mean, quote
from kb.tables import (
    cases,
    cells,
    corrections,
    finishing,
    guessing,
    links,
    lists,
    matrix,
    sheets,
    summary,
    table,
    tidying,
    words,
)
from kb.tables.corrections import Choices
from kb.tables.draft import Draft
from kb.tables.grid import Grid
from kb.tables.table import Column, Table

LAYOUTS: dict[str, Callable[[Draft, Table, Column], None]] = {
    "links": links.fill,
    "matrix": matrix.fill,
    "lists": lists.fill,
    "cases": cases.fill,
}


def read(grids: list[Grid], kind: str, title: str, settings: Settings) -> Reading:
    main, extras, unused = sort_sheets(grids)
    draft = Draft()
    for grid in extras:
        sheets.fill(draft, grid)
    _note_numeric(draft, settings)
    draft.options |= {key: settings[key] for key in sheets.OPTIONS if key in settings}
    draft.options = {key: value.strip() for key, value in draft.options.items() if value.strip()}
    if wanted := draft.options.get("sheet"):
        everything = [main, *unused]
        main = everything.pop(_index([grid.name for grid in everything], "sheet", wanted))
        unused = everything
    choices = Choices(draft.options, [grid.name for grid in unused if _has_columns(grid)])
    try:
        outcome = _fill(draft, main, choices)
        rest = {key: value for key, value in settings.items() if key not in sheets.OPTIONS}
        kb = build(finishing.native(draft, title, rest.get("model")), draft.place, rest)
    except KBError as error:
        raise KBError(*error.problems, alternatives=error.alternatives or corrections.alternatives(choices)) from None
    finishing.warn_of_missing_priors(draft, kb)
    left_out = [grid.name for grid in unused if grid.name != _("Start here")]  # the template's instructions
    sentences = summary.sentences(kb, draft, outcome, choices.layout, choices.is_turned, left_out)
    others, omissions = corrections.alternatives(choices), corrections.omissions(kb, choices)
    return Reading(kb, kind, sentences, tuple(draft.warnings), others, omissions)


def sort_sheets(grids: list[Grid]) -> tuple[Grid, list[Grid], list[Grid]]:
    """Tell apart the main table, the sheets that describe it, and the rest."""
    if not any(grid.rows for grid in grids):
        raise KBError(Problem("", _("The file is empty.")))
    kinds = [sheets.kind(grid) for grid in grids]

    def merit(index: int) -> tuple[int, ...]:
        grid = grids[index]
        is_headed = any(words.role(cell) in guessing.FINDINGS for row in list(grid.rows.values())[:9] for cell in row)
        size = sum(len(row) - row.count("") for row in grid.rows.values())
        return kinds[index] == "table", not kinds[index] and _has_columns(grid), not grid.hidden, is_headed, size

    best = max(range(len(grids)), key=merit) if len(grids) > 1 else 0
    extras = {kind: i for i, kind in reversed(list(enumerate(kinds))) if kind not in ("", "table") and i != best}
    unused = [grid for index, grid in enumerate(grids) if index != best and index not in extras.values()]
    return grids[best], [grids[index] for index in sorted(extras.values())], unused


def _note_numeric(draft: Draft, settings: Settings) -> None:
    """Let values make a question numeric, even one that was downloaded with its few numbers as choices."""
    draft.numeric = {found[1] for key in settings if (found := re.fullmatch(r"questions\.(.+)\.values", key))}
    draft.numeric |= {key for key, question in draft.questions.items() if "values" in question}
    for question in (draft.questions[key] for key in draft.numeric & draft.questions.keys()):
        if all(cells.span(str(choice)) for choice in question.get("choices", ())):
            question.pop("choices", None)


def _has_columns(grid: Grid) -> bool:
    return sum(len(row) - row.count("") > 1 for row in grid.rows.values()) > 1


def _index(names: list[str], setting: str, wanted: str) -> int:
    for same in (str, words.plain):
        if same(wanted) in (known := list(map(same, names))):
            return known.index(same(wanted))
    message = _("There is no {name} in the file.").format(name=quote(wanted)) + did_you_mean(wanted, names)
    raise KBError(Problem(f"{setting}={wanted}", message))


def _fill(draft: Draft, grid: Grid, choices: Choices) -> Column:
    if guessing.is_couplet_key(grid.rows.values()):
        raise _refusal(_("This is a printed key, whose steps lead to one another. I need a row for each species."))
    found = table.find(grid)
    if len(found.columns) < 2 or not found.columns[0].cells:
        raise _refusal(_("I can't find a table here, with a row of headers and two or more columns."))
    is_ours = sheets.kind(grid) == "table" and bool(draft.questions)
    is_download = is_ours and bool(draft.hypotheses)  # its names may be anything, and mean just what they say
    if not is_download:
        found = tidying.without_dittos(tidying.without_headings(found))
    choices.is_turned = _is_turned(found, choices)
    if not is_ours and not choices.is_turned and guessing.is_headless(found):
        raise _refusal(_("The first row looks like data. Add a row above it that names the columns."))
    found = (found.transposed() if choices.is_turned else found).with_distinct_headers(keep=draft.questions)
    choices.table = found
    choices.outcome = outcome = _outcome(found, choices)
    if not is_download and draft.options.get("layout", "links") == "links":
        found, outcome = tidying.one_name_a_row(found, outcome)
    layout = words.plain(draft.options.get("layout", "")) or guessing.layout(found, outcome)
    choices.layout = layout = "matrix" if layout == "key" else layout
    if layout not in LAYOUTS:
        raise KBError(Problem(f"layout={layout}", _("Choose one of: {names}.").format(names=", ".join(LAYOUTS))))
    if layout != "lists":
        _check_overflow(found)
        draft.warnings += found.warnings
    LAYOUTS[layout](draft, found, outcome)
    if "utilities" in draft.options and "estimate" not in draft.top:
        draft.refuse(f"utilities={draft.options['utilities']}", _("Only a table of cases can have utilities."))
    if draft.problems:
        raise KBError(*draft.problems)
    finishing.drop_unused(draft)
    finishing.leave_out(draft, sheets.parse(draft.options.get("leave_out", ""), "list"))
    if not draft.questions.used:
        left_out = _("Columns left out: {columns}.").format(columns=summary.listed(draft.left_out, 8))
        raise _refusal(_("This table leaves no question to ask.") + (f" {left_out}" if draft.left_out else ""))
    return outcome


def _is_turned(found: Table, choices: Choices) -> bool:
    if turn := choices.options.get("transpose"):
        if not cells.truths([turn]):
            raise KBError(Problem(f"transpose={turn}", _("Write yes or no.")))
        return cells.truths([turn]) == {turn: True}
    is_directed = "outcome" in choices.options or "layout" in choices.options
    if not is_directed and guessing.is_lists_in_columns(found):
        message = _(
            "This looks like a column for each result, with its signs beneath. Give each result a row, like this:\n"
            "Disease, Symptom 1, Symptom 2\n"
            "Flu, fever, cough\n"
            "Cold, sneezing"
        )
        anyway = Alternative(_("Each row describes one result"), choices.options | {"layout": "matrix"})
        raise KBError(Problem("", message), alternatives=[anyway])
    is_turned = guessing.is_transposed(found)
    if is_turned is None and not is_directed:
        side = summary.listed(found.columns[0].cells, 2, width=20)
        top = summary.listed([column.header for column in found.columns[1:]], 2, width=20)
        message = _("Which should I find: the names down the side ({side}), or those along the top ({top})?")
        ways = [
            Alternative(_("Find {column}").format(column=names), choices.options | {"transpose": turn})
            for names, turn in ((side, "no"), (top, "yes"))
        ]
        raise KBError(Problem("", message.format(side=side, top=top)), alternatives=ways)
    return bool(is_turned)


def _refusal(cause: str) -> KBError:
    example = _(
        "Send a table like this one:\n"
        "Species, Leaves, Evergreen, Height (m)\n"
        "Oak, broad, no, 20-40\n"
        "Pine, needles in pairs, yes, 15-35"
    )
    return KBError(Problem("", f"{cause} {example}"))


def _check_overflow(found: Table) -> None:
    for column in found.columns:
        if column.overflow:
            message = _("This line has more cells than the header. Put quotes around a cell that holds a comma.")
            raise KBError(column.problem(next(iter(column.counts)), message))


def _outcome(found: Table, choices: Choices) -> Column:
    if wanted := choices.options.get("outcome"):
        return found.columns[_index([corrections.handle(column) for column in found.columns], "outcome", wanted)]
    is_named_first = choices.is_turned and not Table(found.columns[1:]).having(*guessing.FINDINGS)
    likely = found.columns[:1] if is_named_first else guessing.outcomes(found)
    if len(likely) > 1 and choices.options.get("layout") in ("cases", "matrix", "key"):
        likely = [max(likely, key=lambda c: c.position if choices.options["layout"] == "cases" else -c.position)]
    if not likely:
        raise _refusal(_("I see no column that holds what the bot should find."))
    if len(likely) > 1:
        message = _("Which column should I find: {columns}?")
        columns = " / ".join(quote(column.title) for column in likely)
        problem = Problem("", message.format(columns=columns))
        offered = list(dict.fromkeys([*likely, *guessing.candidates(found)]))[: corrections.MOST_ALTERNATIVES]
        raise KBError(problem, alternatives=[corrections.finding(column, choices) for column in offered])
    return likely[0]
