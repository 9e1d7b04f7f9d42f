"""What the cells can't settle, and only the operator knows. Each answer is a setting, so none is asked twice."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from kb.language import _
from kb.problems import Unclear, listed, quote
from kb.tables.building import signs
from kb.tables.cells import headings, marks, people, words
from kb.tables.plan import YES_NO, Plan
from kb.tables.planning import clues, figures, giveaways, wishes
from kb.tables.planning.wishes import Options
from kb.tables.shape.table import Column

SCALE = 5  # words at most


def questions(plan: Plan, options: Options) -> Iterator[Unclear]:
    yield from figures.questions(plan, options)
    yield from _of_fixes(plan, options)
    yield from _of_lists(plan, options)
    yield from of_rings([entry.column for entry in plan.having("question") if entry.kind == YES_NO], options)
    yield from _of_words(plan, options)
    yield from _of_both(plan, options)
    yield from _of_people(plan, options)
    yield from _of_parts(plan, options)
    yield from _of_giveaways(plan, options)


def _of_fixes(plan: Plan, options: Options) -> Iterator[Unclear]:
    """Whoever looks up an error wants to know what to do."""
    texts = [c for c in plan.unclaimed if c.is_wordy or (c.is_text and c.is_unique and not c.has_contacts)]
    texts.sort(key=lambda column: not column.is_wordy)
    if plan.is_lookup and texts and not plan.having("fix", "advice"):
        answers = {quote(column.title[:30]): {wishes.setting(column, "role"): "fix"} for column in texts[:8]}
        answers |= {_("All of them"): {wishes.setting(c, "role"): "fix" for c in texts}} if texts[1:] else {}
        kept = {wishes.setting(e.column, "role"): e.role for e in plan.entries if e.column in texts}
        message = _("Which column says what to do? Is it {column} ({samples})?")
        yield wishes.question(texts[0], message, options, answers | {_("None of them"): kept})


def _of_lists(plan: Plan, options: Options) -> Iterator[Unclear]:
    """Of several lists of signs, one may hold the rare ones, or those that rule a result out."""
    lists = [] if plan.is_log else [entry.column for entry in plan.having("sign") if entry.kind == "list"]
    unsaid = [c for c in lists if headings.qualifier(c.header) and not signs.frequency(c, plan.legend)]
    if lists[1:] and unsaid:
        meanings = {"always": _("Always"), "usually": _("Usually"), "sometimes": _("Sometimes")}
        meanings |= {"rarely": _("Rarely"), "never": _("Never")}
        answers = {label: {f"marks.{unsaid[0].handle}": word} for word, label in meanings.items()}
        every = {_("Usually, in every column"): {f"marks.{c.handle}": "usually" for c in unsaid}} if unsaid[1:] else {}
        message = _("How often does a result show its signs under {column} ({samples})?")
        yield wishes.question(unsaid[0], message, options, every | answers)


def of_rings(columns: Sequence[Column], options: Options) -> Iterator[Unclear]:
    """○ and × are yes and no in a full chart. Among empty cells, or beside the letter o, × may as well be the tick."""
    used = {marks.spelt(cell) for column in columns for cell in column.sample} & (marks.TICKS | marks.RINGS)
    rings, crosses, settled = used & marks.RINGS, used & marks.CROSSES, wishes.legend(options)
    if not (rings and crosses and used == rings | crosses and ("o" in used or any("" in c.cells for c in columns))):
        return
    unsaid = crosses - settled.keys() or (rings - settled.keys() if any(map(settled.get, crosses)) else ())
    yield from (_of_mark(c, cell, options, {}) for c in columns for cell in c.sample if marks.spelt(cell) in unsaid)


def _of_mark(column: Column, mark: str, options: Options, more: Mapping[str, Options]) -> Unclear:
    meanings = {"yes": _("Yes"), "usually": _("Usually"), "sometimes": _("Sometimes"), "rarely": _("Rarely")}
    meanings |= {"no": _("No"), "unknown": _("Either, or unknown")}
    answers = {label: {f"marks.{mark}": word} for word, label in meanings.items()}
    message = _("What does {word} mean, as under {column} ({samples})?")
    return wishes.question(column, message, options, {**answers, **more}, word=quote(mark))


def _of_words(plan: Plan, options: Options) -> Iterator[Unclear]:
    """A word that runs through a chart, or a letter among its ticks, may be the author's own way to say how often."""
    asked = [] if plan.is_log else plan.having("question")
    worded = [entry for entry in asked if (entry.kind == "choice" or entry.state) and not entry.column.wish]
    strange = {e.column: [cell for cell in e.column.sample if not _is_known(cell, plan.legend)] for e in worded}
    spread = Counter(marks.spelt(cell) for cells in strange.values() for cell in cells)
    is_one_scale = len(worded) == len(asked) > 2 and 1 < len(spread) <= SCALE and min(spread.values()) > 1
    is_graded = 2 * sum(e.column.holds == "chances" and not e.column.has_figures for e in asked) >= len(asked)
    for column, cells in strange.items():
        has_yes = any(_is_known(c, plan.legend) and marks.chance(c, plan.legend) > (0,) for c in column.sample)
        are_letters = bool(plan.legend) and all(len(cell) == 1 and cell.isalpha() for cell in column.sample)
        is_shared = has_yes and not column.has_figures and all(spread[marks.spelt(cell)] > 1 for cell in cells)
        is_shared |= is_graded and len(cells) < len(column.sample)
        if cells and (is_one_scale or is_shared or (are_letters and (has_yes or not column.sample[1:]))):
            kept = {wishes.setting(entry.column, "kind"): entry.kind for entry in worded}
            yield _of_mark(column, cells[0], options, {_("What users will answer"): kept})


def _is_known(cell: str, legend: marks.Legend) -> bool:
    """A lone letter may be anything, unless the chart's other columns use it as a mark."""
    mark = marks.spelt(cell)
    return mark in legend or (marks.is_chance(cell) and (len(mark) > 1 or cell in ("0", "1")))


def _of_both(plan: Plan, options: Options) -> Iterator[Unclear]:
    """Under Sex, “both” lets either answer fit. Under Eyes it is an answer."""
    asked = [] if plan.is_log or plan.is_lookup else [e.column for e in plan.having("question") if e.kind == "choice"]
    unsettled = [c for c in asked if not (c.wish.keys() & {"kind", "any"} or c.is_context)]
    found = {column: cell for column in unsettled for cell in column.sample if words.BOTH.fullmatch(words.plain(cell))}
    for column, word in found.items():
        answers = {_("Any answer fits"): {wishes.setting(column, "any"): word}}
        if len(found) > 1:
            answers[_("Any answer fits, in every column")] = {wishes.setting(c, "any"): w for c, w in found.items()}
        answers[_("It is an answer itself")] = {wishes.setting(column, "kind"): "choice"}
        message = _("What does {word} mean, as under {column} ({samples})?")
        yield wishes.question(column, message, options, answers, word=quote(word))


def _of_people(plan: Plan, options: Options) -> Iterator[Unclear]:
    """A few full names can't be told from a few kinds of soil, and must never become buttons unasked."""
    asked = [e.column for e in plan.having("question") if e.kind == "choice" and e.column.hint in ("", "question")]
    doubted = [column for column in asked if not column.is_context and people.may_be_a_few_names(column.sample)]
    if plan.layout == "rules":  # Customer may say Trade or Retail, and a rule without its condition is another rule
        before = [e.column for e in plan.having("ignore") if e.column.position < plan.outcome.column.position]
        doubted += [column for column in before if column.hint == "person" and not column.has_names]
    for column in doubted:
        if not column.wish and column.header not in options.get("leave_out", ""):
            roles = {_("Yes: leave it out"): "ignore", _("No: ask it"): "question"}
            answers = {label: {wishes.setting(column, "role"): role} for label, role in roles.items()}
            yield wishes.question(column, _("Does {column} ({samples}) hold people's names?"), options, answers)


def _of_parts(plan: Plan, options: Options) -> Iterator[Unclear]:
    """“Worn” is one result or several, if a column that would be left out tells its fixes apart."""
    outcome, fixes = plan.outcome.column, [entry.column.cells for entry in plan.having("fix", "advice")]
    if plan.is_log or not plan.having("sign") or all(clues.determines(outcome.cells, fix) for fix in fixes):
        return
    for column in clues.answers(c for c in plan.unclaimed if c.is_text and c.position < outcome.position):
        pairs = list(map("\n".join, zip(column.carried, outcome.cells, strict=True)))
        if not column.wish and all(clues.determines(pairs, fix) for fix in fixes):
            role, blank = wishes.setting(column, "role"), wishes.setting(column, "blank")
            answers = {_("Yes: ask it"): {role: "question", blank: "above"}, _("No: leave it out"): {role: "ignore"}}
            message = _("What to do about a result depends on {column} ({samples}). Can users know it?")
            yield wishes.question(column, message, options, answers)


def _of_giveaways(plan: Plan, options: Options) -> Iterator[Unclear]:
    asked, gone = [*plan.having("question"), *giveaways.codes(plan)], options.get("leave_out", "")
    if plan.is_lookup:
        return
    unsettled = [e for e in asked if not {"role", "listed"} & {*e.column.wish} and e.column.header not in gone]
    has_more = len(asked) > 2 or plan.having("sign")
    telling = [entry.column for entry in unsettled if has_more and giveaways.is_telling(entry, plan)]
    later, remarks = (
        [entry.column for entry in unsettled if entry.column in found]
        for found in (set(giveaways.later(plan)), set(giveaways.remarks(plan)))
    )
    if telling:
        message = _("{column} ({samples}) nearly gives the answer away. Can users know it?")
    elif later:
        message = _("{column} ({samples}) seems to be known only afterwards. Can users know it?")
    elif remarks:
        message = _("{column} ({samples}) seems to be a note on another column. Can users know it?")
    else:
        return
    doubted = {*telling, *later, *remarks}
    suspects = [e.column for e in unsettled if e.column in doubted or giveaways.may_be_later(e.column)]
    fixed = [column for column in telling if clues.determines(plan.outcome.column.cells, column.cells)]
    surest = [column for column in suspects if column in (fixed or telling) or giveaways.may_be_later(column)]
    choices = {_("No: leave out {columns}"): suspects}
    choices |= {_("Leave out only {columns}"): surest} if 0 < len(surest) < len(suspects) else {}
    choices[_("Yes: ask {columns}")] = []
    answers = {}
    for label, out in choices.items():
        names = listed([quote(column.title) for column in out or suspects], 20)
        roles = {wishes.setting(column, "role"): "ignore" if column in out else "question" for column in suspects}
        answers[label.format(columns=names)] = roles
    if remedies := [column for column in suspects if column.mention in ("fix", "advice") and column.is_text]:
        roles = {wishes.setting(column, "role"): "advice" if column in remedies else "ignore" for column in suspects}
        answers[_("No: show {columns} as advice").format(columns=listed([quote(c.title) for c in remedies], 8))] = roles
    rivals = {_("Find {column}").format(column=quote(c.title)): c for c in suspects if c.hint in clues.FINDINGS}
    answers |= {} if plan.outcome.column.wish else {label: {"outcome": c.handle} for label, c in rivals.items()}
    worst = max(fixed or telling or later or remarks, key=lambda column: clues.foretold(plan.outcome.column, column))
    yield wishes.question(worst, message, options, answers)
