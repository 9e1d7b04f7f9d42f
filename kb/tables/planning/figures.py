"""Questions about bare figures in an expert's table, which may be chances, points, certainties or measurements."""

from collections.abc import Iterator

from kb.language import _
from kb.problems import Unclear
from kb.tables.cells import amounts
from kb.tables.layouts import LAYOUTS
from kb.tables.plan import CERTAINTY, ROLES, YES_NO, Plan
from kb.tables.planning import clues, wishes
from kb.tables.planning.wishes import Options
from kb.tables.shape.table import Column
from kb.text import to_number


def questions(plan: Plan, options: Options) -> Iterator[Unclear]:
    for questions_about in (_of_chances, _of_points, _of_certainties, _of_scores):
        yield from questions_about(plan, options)


def _of_chances(plan: Plan, options: Options) -> Iterator[Unclear]:
    """Probabilities beside links are never left out without asking."""
    taken = {entry.role.replace("specificity", "absent") for entry in plan.entries}
    free = [role for role in ("present", "absent", "prior") if role not in taken]
    for column in plan.unclaimed if "present" in LAYOUTS[plan.layout].ROLES and free else ():
        if column.holds == "chances":
            answers = {_(ROLES[r]).capitalize(): {wishes.setting(column, "role"): r} for r in (*free, "ignore")}
            yield wishes.question(column, _("What is under {column} ({samples})?"), options, answers)


def _of_points(plan: Plan, options: Options) -> Iterator[Unclear]:
    """Whole numbers beside links may be their weights, if the header says so or they differ among a result's links."""
    columns = [entry.column for entry in plan.having("present") if not (entry.unit or entry.column.wish)]
    if "present" in LAYOUTS[plan.layout].ROLES and not plan.having("present"):
        names = plan.outcome.column.cells
        columns = [c for c in plan.unclaimed if not (clues.determines(names, c.cells) or clues.is_row_id(c))]
    for column in (column for column in columns if column.holds == "numbers" and _are_points(column)):
        role, top = wishes.setting(column, "role"), max(map(int, column.sample))
        scales = dict(_out_of(most) for most in (top, 5, 10) if most >= top)
        answers = {label: {role: "present", wishes.setting(column, "unit"): unit} for label, unit in scales.items()}
        answers[_(ROLES["ignore"]).capitalize()] = {role: "ignore"}
        yield wishes.question(column, _("What is under {column} ({samples})?"), options, answers)


def _of_certainties(plan: Plan, options: Options) -> Iterator[Unclear]:
    """Figures from -1 to 1 may be certainty factors, of which those below 0 speak against a result."""
    columns = [] if plan.is_log else [entry.column for entry in plan.having("present") or plan.having("question")]
    if any(column.unit or "kind" in column.wish or column.is_text for column in columns):
        return
    numbers = {column: [to_number(cell) or 0 for cell in column.sample] for column in columns}
    against = [column for column, own in numbers.items() if min(own, default=0) < 0]
    if against and all(abs(number) <= 1 for own in numbers.values() for number in own):
        label = _("How sure, from −1 to 1")
        answers = {label: {wishes.setting(against[0], "unit"): CERTAINTY}}
        if not plan.having("present"):
            answers = {label: {"columns.*.kind": YES_NO, "columns.*.unit": CERTAINTY}}
            answers[_("What users will answer")] = {"columns.*.kind": "number"}
        yield wishes.question(
            against[0], _("What do numbers such as those under {column} ({samples}) say?"), options, answers
        )


def _of_scores(plan: Plan, options: Options) -> Iterator[Unclear]:
    """A chart of bare whole numbers may hold per cent, or points out of five."""
    columns = [entry.column for entry in plan.having("question")]
    others = [] if plan.is_log else [column for column in columns if column.holds not in ("marks", "nothing")]
    scored = list(filter(_are_points, others))
    if len(scored) > max(1, len(columns) / 2, 0.7 * len(others)) and not any("kind" in c.wish for c in columns):
        top = max(int(cell) for column in scored for cell in column.sample)
        label, unit = _out_of(top)
        names = [wishes.EVERY] if scored == others else [column.handle for column in scored]
        ways = {
            label: {"kind": YES_NO, "unit": unit},
            _("What users will answer"): {"kind": "number" if top > 10 else "choice"},
        }
        answers = {
            label: {f"columns.{name}.{field}": value for name in names for field, value in fields.items()}
            for label, fields in ways.items()
        }
        yield wishes.question(
            scored[0], _("What do numbers such as those under {column} ({samples}) say?"), options, answers
        )


def _are_points(column: Column) -> bool:
    is_bare = column.unit == "%" or not amounts.is_unit(column.unit)
    return is_bare and all(cell.isdecimal() and len(cell) < 4 and int(cell) <= 100 for cell in column.sample)


def _out_of(top: int) -> tuple[str, str]:
    """Give the answer that takes numbers up to this one for chances, and their unit."""
    return (_("How often, in per cent"), "%") if top > 10 else (_("How often, out of {top}").format(top=top), f"/{top}")
