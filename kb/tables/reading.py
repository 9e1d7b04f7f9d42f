"""Grids to a KB: pick the sheet, see how it lies, let its layout fill a draft, and say what was understood."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kb.building import Reading, Settings, build
from kb.language import N_, _
from kb.problems import Alternative, KBError, Problem, did_you_mean, quote
from kb.tables import cases, cells, guessing, links, lists, matrix, sheets, summary, table, words
from kb.tables.draft import Draft
from kb.tables.grid import Grid, letters
from kb.tables.table import Column, Table

LAYOUTS: dict[str, Callable[[Draft, Table, Column], None]] = {
    "links": links.fill,
    "matrix": matrix.fill,
    "lists": lists.fill,
    "cases": cases.fill,
}
MOST_ALTERNATIVES = 12
_LAYOUT_LABELS = {
    "links": N_("Each row links one sign"),
    "matrix": N_("Each row describes one result"),
    "lists": N_("Each row lists signs"),
    "cases": N_("Each row is a past case"),
}


@dataclass
class _Choices:
    """What has been decided so far, from which the corrections follow."""

    options: dict[str, str]
    other_sheets: list[str] = field(default_factory=list)
    table: Table | None = None
    is_turned: bool = False
    outcome: Column | None = None
    layout: str = ""


def read(grids: list[Grid], kind: str, title: str, settings: Settings) -> Reading:
    main, extras, unused = _sort_sheets(grids)
    draft = Draft()
    for grid in extras:
        sheets.fill(draft, grid)
    draft.options |= {key: settings[key] for key in sheets.OPTIONS if key in settings}
    draft.options = {key: value.strip() for key, value in draft.options.items() if value.strip()}
    if wanted := draft.options.get("sheet"):
        everything = [main, *unused]
        main = everything.pop(_index([grid.name for grid in everything], "sheet", wanted))
        unused = everything
    choices = _Choices(draft.options, [grid.name for grid in unused if _has_columns(grid)])
    try:
        outcome = _fill(draft, main, choices)
        rest = {key: value for key, value in settings.items() if key not in sheets.OPTIONS}
        kb = build(_native(draft, title), draft.place, rest)
    except KBError as error:
        raise KBError(*error.problems, alternatives=error.alternatives or _alternatives(choices)) from None
    sentences = summary.sentences(kb, draft, outcome, choices.layout, choices.is_turned, [g.name for g in unused])
    return Reading(kb, kind, sentences, tuple(draft.warnings), _alternatives(choices))


def _sort_sheets(grids: list[Grid]) -> tuple[Grid, list[Grid], list[Grid]]:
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


def _has_columns(grid: Grid) -> bool:
    return sum(len(row) - row.count("") > 1 for row in grid.rows.values()) > 1


def _index(names: list[str], setting: str, wanted: str) -> int:
    for same in (str, words.plain):
        if same(wanted) in (known := list(map(same, names))):
            return known.index(same(wanted))
    message = _("There is no {name} in the file.").format(name=quote(wanted)) + did_you_mean(wanted, names)
    raise KBError(Problem(f"{setting}={wanted}", message))


def _fill(draft: Draft, grid: Grid, choices: _Choices) -> Column:
    if guessing.is_couplet_key(grid.rows.values()):
        raise _refusal(_("This is a printed key, whose steps lead to one another. I need a row for each species."))
    found = table.find(grid)
    if len(found.columns) < 2 or not found.columns[0].cells:
        raise _refusal(_("I can't find a table here, with a row of headers and two or more columns."))
    is_ours = sheets.kind(grid) == "table" and bool(draft.questions)
    turn = draft.options.get("transpose")
    if turn and not cells.truths([turn]):
        raise KBError(Problem(f"transpose={turn}", _("Write yes or no.")))
    choices.is_turned = cells.truths([turn]) == {turn: True} if turn else guessing.is_transposed(found)
    if not is_ours and not choices.is_turned and guessing.is_headless(found):
        raise _refusal(_("The first row looks like data. Add a row above it that names the columns."))
    found = (found.transposed() if choices.is_turned else found).with_distinct_headers(keep=draft.questions)
    choices.table = found
    choices.outcome = outcome = _outcome(found, choices)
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
    if not draft.questions.used:
        left_out = _("Columns left out: {columns}.").format(columns=summary.listed(draft.left_out, 8))
        raise _refusal(_("This table leaves no question to ask.") + (f" {left_out}" if draft.left_out else ""))
    return outcome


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


def _outcome(found: Table, choices: _Choices) -> Column:
    if wanted := choices.options.get("outcome"):
        return found.columns[_index([_handle(column) for column in found.columns], "outcome", wanted)]
    is_named_first = choices.is_turned and not Table(found.columns[1:]).having(*guessing.FINDINGS)
    likely = found.columns[:1] if is_named_first else guessing.outcomes(found)
    if len(likely) > 1 and choices.options.get("layout") in ("cases", "matrix", "key"):
        likely = [max(likely, key=lambda c: c.position if choices.options["layout"] == "cases" else -c.position)]
    if not likely:
        raise _refusal(_("I see no column that holds what the bot should find."))
    if len(likely) > 1:
        message = _("Which column should I find: {columns}? Choose one, as in outcome={example}.")
        columns = " / ".join(quote(column.title) for column in likely)
        problem = Problem("", message.format(columns=columns, example=_handle(likely[0])))
        offered = list(dict.fromkeys([*likely, *guessing.candidates(found)]))[:MOST_ALTERNATIVES]
        raise KBError(problem, alternatives=[_finding(column, choices) for column in offered])
    return likely[0]


def _handle(column: Column) -> str:
    return column.header or letters(column.position)


def _native(draft: Draft, title: str) -> dict[str, object]:
    """Finish the draft: word its questions, and choose the model that its figures allow."""
    for key, question in draft.questions.items():
        if "text" not in question:
            label = words.readable(key)
            question["text"] = label if label.endswith(("?", "？")) else label.rstrip(".:。：") + _question_mark(label)
            question.setdefault("name", (words.with_unit(label)[0] if "unit" in question else label).rstrip("?？"))
    for entries in (draft.questions, draft.hypotheses):
        summary.warn_of_unused(draft, entries)
    links = [link for hypothesis in draft.hypotheses.values() for link in hypothesis.get("evidence", {}).values()]
    if links and not any(map(_gives_absent, links)):
        draft.top.setdefault("model", "exclusive")
    return {"title": title} | draft.top | {"questions": dict(draft.questions), "hypotheses": dict(draft.hypotheses)}


def _question_mark(label: str) -> str:
    return "？" if "\u4e00" <= label[-1] <= "\u9fff" else "?"


def _gives_absent(link: object) -> bool:
    if isinstance(link, dict):
        return set(link) != {"between"} and any(
            not isinstance(value, tuple) or len(value) > 1 for value in link.values()
        )
    return isinstance(link, tuple) and len(link) > 1


def _alternative(label: str, choices: _Choices, resets: tuple[str, ...], **settings: str) -> Alternative:
    """Make a correction. An empty value undoes an earlier correction that this one makes stale."""
    kept = {key: "" if key in resets else value for key, value in choices.options.items() if key != "utilities"}
    return Alternative(label, kept | settings)


def _finding(column: Column, choices: _Choices) -> Alternative:
    label = _("Find {column}").format(column=quote(column.title[:30]))
    return _alternative(label, choices, ("layout",), outcome=_handle(column))


def _alternatives(choices: _Choices) -> tuple[Alternative, ...]:
    stale = ("layout", "outcome", "transpose")
    others = [
        _alternative(_("Read the sheet {name}").format(name=quote(name)), choices, stale, sheet=name)
        for name in choices.other_sheets[:3]
    ]
    found, outcome = choices.table, choices.outcome
    if found is None:
        return tuple(others)
    columns = [column for column in guessing.candidates(found) if column is not outcome]
    if choices.layout in ("links", "lists"):
        columns = [
            column for column in columns if column.role in (*guessing.FINDINGS, "name") or len(found.columns) < 4
        ]
    for layout in _other_layouts(found, outcome, choices.layout) if outcome else ():
        others.append(_alternative(_(_LAYOUT_LABELS[layout]), choices, (), layout=layout))
    if choices.is_turned or (choices.layout == "matrix" and len(found.columns) > 2):
        turn = "no" if choices.is_turned else "yes"
        others.insert(0, _alternative(_("Swap rows and columns"), choices, stale, transpose=turn))
    findings = [_finding(column, choices) for column in columns[: MOST_ALTERNATIVES - len(others)]]
    sure = sum(column.role in (*guessing.FINDINGS, "name") for column in columns) or choices.layout == "cases"
    return (*findings[:sure], *others, *findings[sure:])


def _other_layouts(found: Table, outcome: Column, current: str) -> list[str]:
    asked = links.question_column(found, outcome)
    has_signs = (
        asked is not None and (bool(asked.role) or len(found.columns) < 4) and bool(lists.sign_columns(found, outcome))
    )
    is_figures = current == "links" and bool(found.having("present", "ls"))
    possible = {
        "cases": not is_figures and "" not in outcome.cells and len(outcome.counts) < len(outcome.cells),
        "matrix": not is_figures and not cases.is_measure(outcome),
        "links": has_signs and len(lists.sign_columns(found, outcome)) == 1,
        "lists": not is_figures and (has_signs or len(lists.sign_columns(found, outcome)) > 1),
    }
    return [layout for layout, fits in possible.items() if fits and layout != current]
