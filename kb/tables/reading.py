"""Grids to a KB: pick the sheet, find its table, settle a plan, build from it, and say what was understood."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from kb.building import MOST_PROBLEMS, Overrides, Reading
from kb.language import _
from kb.problems import Alternative, KBError, Problem, did_you_mean, listed, quote
from kb.tables import book, extracting, reshaping, summary
from kb.tables.building import assembling, glossary, sheets
from kb.tables.building.facts import Caution, Fact, Gathered, Stray, gather
from kb.tables.files.grid import Grid
from kb.tables.layouts import LAYOUTS, couplets
from kb.tables.plan import Plan
from kb.tables.planning import asking, choosing, clues, completing, offering, refusing, wishes
from kb.tables.shape import joining
from kb.tables.shape.table import Table


def read(grids: list[Grid], kind: str, title: str, settings: Overrides) -> Reading:
    extras, tables = book.parted(grids)
    declared = _declared(extras, settings)
    options = declared.options
    main, lookups, unused = book.main_sheet(tables, options.get("sheet", ""))
    ways = extracting.other_sheets(unused, options)
    found, taken, plan = [], None, None
    own = {key: value for key, value in settings.items() if not sheets.is_option(key)}
    if _is_key(main, declared):
        reading = couplets.read(main, declared, kind, title, own)
        said = (*reading.summary, *summary.of_sheets([], [], unused))
        return replace(reading, summary=said, alternatives=tuple(ways))
    read_together = extracting.together(main, unused, grids, options)
    unused = [grid for grid in unused if grid not in read_together]
    try:
        whole, translations = glossary.parted(extracting.table(read_together, declared))
        ways = [*reshaping.others(whole, options), *ways]
        found = choosing.proposals(whole, lambda table: prepared(table, lookups, declared), options)
        taken = choosing.chosen(found, options)
        plan = completing.completed(taken, declared)
        plan = glossary.with_lone_translations(plan, options)
        for question in asking.questions(plan, options):
            raise question
        reading = _built(plan, declared, translations, kind, title, own)
    except KBError as error:
        mends = offering.of_strays([p.column for p in error.problems if isinstance(p, Stray)], plan, options)
        ways = [] if plan and error.alternatives else ways  # a question about one column takes the sheet as settled
        error.alternatives = (*(error.alternatives or (*mends, *offering.others(found, taken, options))), *ways)
        error.columns = summary.columns(plan) if plan else ()
        raise
    return replace(
        reading,
        summary=(
            *reading.summary,
            *summary.of_shape(options),
            *summary.of_sheets(read_together, [each.codes.sheet for each in lookups], unused),
        ),
        alternatives=(*offering.others(found, taken, options), *ways),
        doubt=offering.second_thought(found, plan, options),
    )


def _is_key(grid: Grid, declared: Gathered) -> bool:
    """Tell a couplet key, unless the operator has named another layout or the workbook is a download."""
    if layout := declared.options.get("layout"):
        return layout.lower() == couplets.NAME
    return not (sheets.kind(grid) == "table" and declared.questions) and couplets.recognises(grid)


def _declared(extras: Sequence[Grid], settings: Overrides) -> Gathered:
    """Gather what the operator has said outside the main table. A setting outranks the settings sheet."""
    own = [Fact(("options", key), value.strip()) for key, value in settings.items() if sheets.is_option(key)]
    numeric = (key.removeprefix("questions.").removesuffix(".values") for key in settings if key.endswith(".values"))
    declared = gather(chain(own, *map(sheets.facts, extras)))
    options = {key: value for key, value in declared.options.items() if value}
    data = declared.data | {"options": options, "numeric": list(numeric)}
    return replace(declared, data=data | ({"hypotheses": {}} if "utilities" in options else {}))


def prepared(table: Table, lookups: Sequence[joining.Lookup], declared: Gathered) -> Table:
    """Join codes and attach wishes. A download has no codes: its names mean just what they say."""
    is_download = declared.questions and declared.hypotheses
    table = table if is_download and not lookups else joining.joined(table, lookups)
    return wishes.attached(clues.with_doings(table).with_distinct_headers(keep=declared.questions), declared)


def _built(
    plan: Plan, declared: Gathered, translations: glossary.Glossary, kind: str, title: str, settings: Overrides
) -> Reading:
    options = declared.options
    if "utilities" in options and not plan.is_log:
        raise KBError(Problem(f"utilities={options['utilities']}", _("Only a table of cases can have utilities.")))
    found = chain(plan.remarks, LAYOUTS[plan.layout].build(plan, declared))
    is_lenient = wishes.one_of(("refuse", "unknown"), "strays", options.get("strays", "refuse")) == "unknown"
    main = gather(found, is_lenient=is_lenient)
    main = gather(list(glossary.facts(translations, main)), main)
    unused, omitted = dict(assembling.unused(main, declared)), assembling.omitted(main.questions, declared)
    gone = list(dict.fromkeys(filter(None, omitted.values())))
    if not main.questions.keys() - gone:
        raise refusing.refusal(" ".join([_("This table leaves no question to ask."), *summary.of_left_out(plan)]))
    kb = assembling.assembled(main, declared, {*unused, *(("questions", key) for key in gone)}, title, settings)
    message = _("There is no question {name}.")
    warnings = [*declared.warnings, *main.warnings, *unused.values(), *summary.of_missing_priors(kb, plan)]
    warnings += [
        Caution(f"leave_out={name}", message.format(name=quote(name)) + did_you_mean(name, kb.questions))
        for name, key in omitted.items()
        if not key
    ]
    request = [_("Left out at your request: {questions}.").format(questions=listed(gone, 30))] if gone else []
    omissions = tuple(
        Alternative(question.label, options | {"leave_out": sheets.spell([*omitted, key], "list")})
        for key, question in kb.questions.items()
    )
    sentences = tuple(summary.sentences(kb, plan, [*main.notes, *request]))
    return Reading(kb, kind, sentences, tuple(warnings[:MOST_PROBLEMS]), (), omissions, summary.columns(plan))
