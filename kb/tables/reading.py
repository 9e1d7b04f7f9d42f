"""Grids to a KB: pick the sheet, see how it lies, let its layout fill a draft, and say what was understood."""

from collections.abc import Callable

from kb.building import Reading, Settings, build
from kb.language import _
from kb.problems import KBError, Problem, did_you_mean, quote
from kb.tables import cases, cells, corrections, guessing, links, lists, matrix, sheets, summary, table, words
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
    choices = Choices(draft.options, [grid.name for grid in unused if _has_columns(grid)])
    try:
        outcome = _fill(draft, main, choices)
        rest = {key: value for key, value in settings.items() if key not in sheets.OPTIONS}
        kb = build(_native(draft, title), draft.place, rest)
    except KBError as error:
        raise KBError(*error.problems, alternatives=error.alternatives or corrections.alternatives(choices)) from None
    sentences = summary.sentences(kb, draft, outcome, choices.layout, choices.is_turned, [g.name for g in unused])
    others, omissions = corrections.alternatives(choices), corrections.omissions(kb, choices)
    return Reading(kb, kind, sentences, tuple(draft.warnings), others, omissions)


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


def _fill(draft: Draft, grid: Grid, choices: Choices) -> Column:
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
    _leave_out(draft, sheets.parse(draft.options.get("leave_out", ""), "list"))
    if not draft.questions.used:
        left_out = _("Columns left out: {columns}.").format(columns=summary.listed(draft.left_out, 8))
        raise _refusal(_("This table leaves no question to ask.") + (f" {left_out}" if draft.left_out else ""))
    return outcome


def _leave_out(draft: Draft, names: list[object]) -> None:
    """Drop the questions that the operator named. Another correction may have dropped some already."""
    labels = {
        words.plain(question.get("name") or words.with_unit(key)[0]): key for key, question in draft.questions.items()
    }
    keys = {name: draft.questions.find(name) or labels.get(words.plain(name)) for name in map(str, names)}
    for name, key in keys.items():
        if key is None:
            message = _("There is no question {name}.").format(name=quote(name))
            draft.warn(f"leave_out={name}", message + did_you_mean(name, draft.questions))
    if found := list(dict.fromkeys(filter(None, keys.values()))):
        draft.drop_questions(found)
        draft.notes.append(_("Left out at your request: {questions}.").format(questions=summary.listed(found, 30)))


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
        message = _("Which column should I find: {columns}? Choose one, as in outcome={example}.")
        columns = " / ".join(quote(column.title) for column in likely)
        problem = Problem("", message.format(columns=columns, example=corrections.handle(likely[0])))
        offered = list(dict.fromkeys([*likely, *guessing.candidates(found)]))[: corrections.MOST_ALTERNATIVES]
        raise KBError(problem, alternatives=[corrections.finding(column, choices) for column in offered])
    return likely[0]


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
