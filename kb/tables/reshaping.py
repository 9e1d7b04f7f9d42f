"""Tables that need another shape before a layout can read them. None is given one until the operator says so."""

from kb.language import _
from kb.problems import Alternative, KBError, Problem, Unclear, quote
from kb.tables.files.grid import Grid
from kb.tables.planning import offering, wishes
from kb.tables.planning.wishes import Options
from kb.tables.shape import models, pivoting, stubs
from kb.tables.shape.table import Table


def by_rule(grid: Grid, options: Options) -> Table | None:
    """Give a row to each rule, if the sheet has a column for each."""
    way = wishes.one_of(("columns", "no"), "rules_in", options.get("rules_in", "no"))
    stub = stubs.stub_of(grid) if way == "columns" or _is_open("rules_in", options) else None
    if way == "columns":
        if not stub:
            message = _("I see no rules here. List the conditions down the side, then “Actions”, and then the actions.")
            raise KBError(Problem("rules_in=columns", message))
        return stubs.by_rule(stub, grid)
    if stub and stub.is_likely:
        asked, done = ([row[stub.side] for row in rows.values()] for rows in (stub.conditions, stub.actions))
        message = _("Is each column a rule, which leads from conditions ({asked}) to actions ({done})?")
        message = message.format(asked=wishes.glimpse(asked), done=wishes.glimpse(done))
        raise _question(message, _("Yes"), {"rules_in": "columns", "layout": "rules"}, options)
    return None


def by_case(table: Table, options: Options) -> Table:
    if (name := options.get("case", "no")) != "no":
        if not (log := pivoting.log_by(wishes.column_for("case", name, table), table)):
            message = _("The rows of one case should have one outcome, and differ only in a sign and its answer.")
            raise KBError(Problem(f"case={name}", message))
        return pivoting.by_case(log, table)
    if _is_open("case", options) and (log := pivoting.likely_log(table)):
        message = _("Do the rows with the same {column} make one past case, with a row for each {sign}?")
        message = message.format(column=quote(log.key.title), sign=quote(log.sign.title))
        raise _question(message, _("Yes"), {"case": log.key.handle, "layout": "cases"}, options)
    return table


def by_model(table: Table, options: Options) -> Table:
    way = wishes.one_of(("asked", "no"), "models", options.get("models", "no"))
    upright = models.upright(table)
    if "models" not in options and models.are_likely(upright):
        names = wishes.glimpse([column.header for column in models.columns(upright)])
        message = _("Is each of these columns for one model: {names}?").format(names=names)
        raise _question(message, _("Yes, and ask users which is theirs"), {"models": "asked"}, options)
    return models.stacked(upright) if way == "asked" else table


def others(table: Table, options: Options) -> list[Alternative]:
    """Offer what nothing in the cells could have shown."""
    label, is_open = _("Each column is for one model"), "models" not in options and models.are_possible(table)
    return [wishes.changed(label, options, {"models": "asked"}, offering.STALE)] if is_open else []


def _is_open(setting: str, options: Options) -> bool:
    """Whoever has named a layout has said what the rows are."""
    return setting not in options and "layout" not in options


def _question(message: str, yes: str, changes: Options, options: Options) -> Unclear:
    """The first of the `changes` is the setting that the question is about."""
    ways = [wishes.changed(yes, options, changes), wishes.changed(_("No"), options, {next(iter(changes)): "no"})]
    return Unclear(Problem("", message), alternatives=ways)
