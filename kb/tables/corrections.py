"""The other ways to read a table, which a report offers as buttons."""

from dataclasses import dataclass, field

from kb.language import N_, _
from kb.problems import Alternative, quote
from kb.schema import KBFile
from kb.tables import cases, guessing, links, lists, sheets
from kb.tables.grid import letters
from kb.tables.table import Column, Table

MOST_ALTERNATIVES = 12
_LAYOUT_LABELS = {
    "links": N_("Each row links one sign"),
    "matrix": N_("Each row describes one result"),
    "lists": N_("Each row lists signs"),
    "cases": N_("Each row is a past case"),
}


@dataclass
class Choices:
    """What has been decided so far, from which the corrections follow."""

    options: dict[str, str]
    other_sheets: list[str] = field(default_factory=list)
    table: Table | None = None
    is_turned: bool = False
    outcome: Column | None = None
    layout: str = ""


def handle(column: Column) -> str:
    return column.header or letters(column.position)


def _alternative(label: str, choices: Choices, resets: tuple[str, ...], **settings: str) -> Alternative:
    """Make a correction. An empty value undoes an earlier correction that this one makes stale."""
    kept = {key: "" if key in resets else value for key, value in choices.options.items() if key != "utilities"}
    return Alternative(label, kept | settings)


def finding(column: Column, choices: Choices) -> Alternative:
    label = _("Find {column}").format(column=quote(column.title[:30]))
    return _alternative(label, choices, ("layout",), outcome=handle(column))


def alternatives(choices: Choices) -> tuple[Alternative, ...]:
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
    findings = [finding(column, choices) for column in columns[: MOST_ALTERNATIVES - len(others)]]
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


def omissions(kb: KBFile, choices: Choices) -> tuple[Alternative, ...]:
    """Offer to leave out each question, along with those already left out."""
    before = sheets.parse(choices.options.get("leave_out", ""), "list")
    return tuple(
        Alternative(question.label, choices.options | {"leave_out": sheets.spell([*before, key], "list")})
        for key, question in kb.questions.items()
    )
