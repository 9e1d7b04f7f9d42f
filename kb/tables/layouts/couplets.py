"""A couplet key or a decision tree: a row for each lead, or a row for each question and a column for each answer.

    Step,Lead,Result                    Step,Question,Yes,No
    1a,Leaves are needles,go to 2       1,Is it plugged in?,2,Plug it in
    1b,Leaves are broad,Oak             2,Is the lamp lit?,Call us,Change the fuse

A row for each question may also have pairs of columns: Option 1, Next 1, Option 2, Next 2.

Its rows are steps and not results, and it may have no header or one column only, so it is read without a plan.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from kb.building import Overrides, Reading
from kb.keys import couplets, endings, numbered
from kb.keys.couplets import Lead
from kb.language import _
from kb.problems import KBError, Problem, listed
from kb.questions import NO_WORDS, YES_WORDS
from kb.tables.building.facts import Gathered
from kb.tables.cells import values, words
from kb.tables.files.grid import Grid, filled, first_filled, place
from kb.tables.shape import bounds
from kb.tables.shape.table import Column
from kb.text import fold, one_line

NAME = "couplets"  # as in `layout=couplets`
MOST_LEADS = 6  # of a step, on average
_STEP_HEADERS = ("step", "couplet", "node", "шаг", "ступень", "步骤")
_GO_TO = re.compile(
    r"\b(go ?to|see|см\.?|перейти к|переход к|далее)( step| couplet| п\.)? ?\d|[转见至] ?\d|(\.{3}|…|→) ?\d+$"
)
_LEAD = re.compile(r"\d+ ?[a-bа-б'′*][.)]?( .*)?")
_DOTTED = re.compile(r"^(\d+)[.,]([1-5])$")
_STEP = re.compile(r"(?:\D{0,15})(\d{1,4})(?: ?[a-eа-д'′*]?[.)]?)")
_ANSWER_HEADER = re.compile(r"(?:(?:if|on|next|если) )*(\w{2,5}|是|否)(?: (?:next|go ?to|step|id))*")
_OPTION_HEADER = re.compile(r"(?:option|answer|choice|lead|вариант|ответ) ?\w")
_ANSWERS = YES_WORDS | NO_WORDS

Results = dict[str, dict[str, Any]]


def recognises(grid: Grid) -> bool:
    """Recognise leads (1a, 1b) or steps, some of which send the reader on to a later step."""
    grid = _lettered(grid)
    rows = [[fold(cell) for cell in line if cell] for line in islice(grid.rows.values(), 60)]
    leads = sum(bool(_LEAD.fullmatch(row[0])) for row in rows)
    onward = sum(any(_GO_TO.search(cell[-200:]) for cell in row) for row in rows)
    numbered_ends = sum(row[-1].isdigit() for row in rows)
    is_paired = leads >= max(2, 0.7 * len(rows))
    if (is_paired and (onward > 0 or 0 < numbered_ends < leads)) or onward >= max(2, len(rows) / 4):
        return True
    header = next((row for row in rows if len(row) > 2), [])
    return (_is_header(header) and _is_linked(_columns(grid))) or _is_tree(rows[1:])


def _lettered(grid: Grid) -> Grid:
    """Write leads that are numbered `1.1`, `1.2` as `1a`, `1b`. A manual's sections, numbered so, lead nowhere."""
    top = list(islice(grid.rows.values(), 60))
    opening = [row[0].replace(",", ".") for row in top if row[0][:1].isdigit()][:2]
    is_key = any(_GO_TO.search(fold(cell[-200:])) for row in top for cell in row) or fold(top[0][0]) in _STEP_HEADERS
    if opening != ["1.1", "1.2"] or not is_key:
        return grid
    leads = {n: _DOTTED.sub(lambda found: found[1] + "abcde"[int(found[2]) - 1], r[0]) for n, r in grid.rows.items()}
    return replace(grid, rows={number: [leads[number], *row[1:]] for number, row in grid.rows.items()})


def _is_linked(columns: Sequence[Column]) -> bool:
    """Tell whether a table with a key's headers has its texts too, and points on to at least half of its steps."""
    steps = _steps(columns[0]) if columns else []
    count = len(set(steps))
    if count == len(steps):
        answers = _options(columns) or [column for column in columns[1:] if _answer(column.header) in _ANSWERS]
        pointing = sum(_onward(column, steps) for column in answers)
    elif fold(columns[0].header) in _STEP_HEADERS and len(steps) <= MOST_LEADS * count:
        pointing = max((_onward(column, steps) for column in columns[1:]), default=0)
    else:
        return False
    has_texts = any(column.is_text and column.is_unique for column in columns)
    return has_texts and _ANSWERS.isdisjoint(steps) and max(1, (count - 1) / 2) <= pointing <= 2 * count


def _is_tree(rows: list[list[str]]) -> bool:
    """Tell whether each step that opens a row is pointed to from an earlier row, and hardly any from a later one."""
    steps = [found[1] if (found := _STEP.fullmatch(row[0])) else "" for row in rows]
    targets = [
        (found[1], steps.index(found[1]) - at)
        for at, row in enumerate(rows)
        for cell in row[1:]
        if (found := _STEP.fullmatch(cell)) and found[1] in steps and found[1] != steps[at]
    ]
    later = {step for step, distance in targets if distance > 0}
    is_wordy = sum(max(map(len, row)) for row in rows) > 9 * len(rows)
    return is_wordy and max(2, 0.9 * (len(set(steps)) - 1), 0.8 * len(targets)) <= len(later)


def read(grid: Grid, declared: Gathered, kind: str, title: str, settings: Overrides) -> Reading:
    grid = _without_notes(_lettered(grid))
    columns = _columns(grid)
    steps = _steps(columns[0]) if columns else []
    onward = [column for column in columns[1:] if _onward(column, steps)]
    results: Results = defaultdict(dict)
    unused: list[Column] = []
    if not onward:
        leads = _printed(grid)
    elif len(set(steps)) == len(steps):
        leads, unused = _by_question(columns, steps, onward)
    else:
        leads, unused = _by_lead(columns, steps, max(onward, key=lambda c: _onward(c, steps)), results)
    if not leads:
        message = _(
            "This looks like a key whose steps lead to one another, but I can't follow it. Send a table like this:\n"
            "Step, Lead, Result\n1a, Needles, go to 2\n1b, Broad leaves, Oak\n2a, In pairs, Pine\n2b, Single, Spruce"
        )
        raise KBError(Problem("", message))
    for name, record in declared.hypotheses.items():
        results[name] |= {field: value for field, value in record.items() if field != "keep"}
    told = {key: value for key, value in declared.data.items() if key not in ("options", "numeric", "questions")}
    reading = couplets.reading(leads, {"title": title} | told, kind, settings, results)
    names = [column.title for column in unused] + [_("the questions sheet")] * bool(declared.questions)
    note = _("I left out what says nothing of a lead or a result, in: {columns}.").format(columns=listed(names, 30))
    return replace(
        reading,
        summary=(*reading.summary, *([note] if names else [])),
        warnings=(*grid.warnings, *declared.warnings, *reading.warnings),
    )


def _without_notes(grid: Grid) -> Grid:
    """Leave out the notes under a key in columns. A printed one has lone cells everywhere."""
    if 2 * sum(filled(row) > 1 for row in grid.rows.values()) <= len(grid.rows):
        return grid
    numbers, warnings = bounds.own_rows(grid, list(grid.rows))
    if any(numbered.label(row[first_filled(row)]) for number, row in grid.rows.items() if number > numbers[-1]):
        return grid
    return replace(grid, rows={n: grid.rows[n] for n in numbers}, warnings=(*grid.warnings, *warnings))


def _is_header(row: Sequence[str]) -> bool:
    answers = set(map(_answer, row))
    has_answers = bool(answers & YES_WORDS and answers & NO_WORDS) or bool(_paired(row))
    return has_answers or any(fold(cell) in _STEP_HEADERS for cell in row)


def _paired(headers: Sequence[str]) -> dict[int, int]:
    """Match the places of Next 1, Next 2… to those of Option 1, Option 2…, which stand before each or before all."""
    options = [at for at, header in enumerate(headers) if _OPTION_HEADER.fullmatch(words.plain(header))]
    step = len(options) if options[1:] and options[1] == options[0] + 1 else 1
    pairs = {at + step: at for at in options if at + step < len(headers)}
    return pairs if len(pairs) > 1 and pairs.keys().isdisjoint(options) else {}


def _answer(header: str) -> str:
    found = _ANSWER_HEADER.fullmatch(words.plain(header))
    return found[1] if found else ""


def _columns(grid: Grid) -> list[Column]:
    """Find the table, which begins under a known header or at a step. The column of steps is put first."""
    top = list(islice(grid.rows.items(), 30))
    firsts = [next(filter(None, row)) for _number, row in top]
    start = next((at for at, cell in enumerate(firsts) if numbered.label(cell)), len(top))
    heads = (at + 1 for at in range(start) if _is_header(top[at][1]))
    start = next(heads, start)
    if start >= len(top):
        return []
    header = top[start - 1][1] if start and len(list(filter(None, top[start - 1][1]))) > 1 else []
    rows = {number: row for number, row in grid.rows.items() if number >= top[start][0] and row != header}
    numbers = [*rows, top[max(start - 1, 0)][0]]
    columns = (
        Column("".join(header[at : at + 1]), [_cell(row, at) for row in rows.values()], grid.name, at, numbers)
        for at in range(max(map(len, rows.values()), default=0))
    )
    return sorted((c for c in columns if c.counts), key=lambda column: fold(column.header) not in _STEP_HEADERS)


def _cell(row: Sequence[str], at: int) -> str:
    """Give a cell on one line. Some programs write the number of step 2 as 2.0 or 2E+00."""
    cell = one_line("".join(row[at : at + 1]))
    is_written_out = re.fullmatch(r"\d{1,6}(?:[.,]0+|(?:[.,]\d{1,9})?[eE]\+0?\d)", cell)
    return f"{float(cell.replace(',', '.')):g}" if is_written_out else cell


def _options(columns: Sequence[Column]) -> dict[Column, Column]:
    """Give each column of next steps the column of answers before it, where they come in pairs."""
    return {columns[to]: columns[at] for to, at in _paired([column.header for column in columns]).items()}


def _step(cell: str) -> tuple[str, str]:
    return numbered.label(cell) or (fold(cell), "")


def _steps(column: Column) -> list[str]:
    """Name each row's step. A cell with no more than a lead's letter or dash carries on the step above."""
    is_numbered = numbered.label(column.cells[0]) is not None
    own = (
        "" if is_numbered and len(cell) < 3 and not numbered.label(cell) else _step(cell)[0] for cell in column.cells
    )
    return replace(column, cells=list(own)).carried


def _destination(cell: str, steps: Collection[str]) -> tuple[str, str]:
    if values.is_blank(cell):
        return "", ""
    return (fold(cell), "") if fold(cell) in steps else endings.destination(cell)


def _onward(column: Column, steps: Sequence[str]) -> int:
    """Count the cells that point to a later step."""
    last_rows = {step: row for row, step in enumerate(steps)}
    targets = (_destination(cell, last_rows)[0] for cell in column.cells)
    return sum(last_rows.get(target, 0) > last_rows[step] for target, step in zip(targets, steps, strict=True))


def _printed(grid: Grid) -> list[Lead]:
    """Read rows as the lines of a printed key, which a comma may have cut into cells."""

    def line(cells: list[str]) -> str:
        if len(cells) > 2 and numbered.label(cells[0]) and not endings.parted(cells[-1])[1]:
            return " ".join(cells[:-1]) + " … " + cells[-1]
        label = cells.pop(0) + " " if len(cells) > 1 and numbered.label(cells[0]) else ""
        return label + (", " if grid.separator == "," else "\t").join(cells)

    rows = [(place(grid.name, number, 0), line(list(filter(None, row)))) for number, row in grid.rows.items()]
    return numbered.parse(rows)[1] if numbered.is_key(rows) else []


def _by_question(
    columns: Sequence[Column], steps: Sequence[str], onward: Sequence[Column]
) -> tuple[list[Lead], list[Column]]:
    """Read a row for each question. A row with no answers is a result that others point to."""
    options = _options(columns)
    answers = list(options) or [c for c in columns[1:] if c in onward or _answer(c.header) in _ANSWERS]
    rest = [column for column in columns[1:] if column not in (*answers, *options.values())]
    texts = sorted((column for column in rest if column.is_text), key=_is_category) or [columns[0]]
    if len(answers) < 2 or not all(column.header for column in answers):
        return [], []
    said = [next(filter(None, cells), "") for cells in zip(*(column.cells for column in texts), strict=True)]
    rows = {step: row for row, step in enumerate(steps)}
    ends = {step: said[row] for step, row in rows.items() if all(values.is_blank(c.cells[row]) for c in answers)}
    leads = []
    for step, row in rows.items():
        for column in answers if step not in ends else ():
            following, result = _destination(column.cells[row], rows)
            following, result = ("", ends[following]) if following in ends else (following, result)
            answer = _answer(column.header).capitalize() if _answer(column.header) in _ANSWERS else ""
            answer = options[column].cells[row] if options else answer
            if following or result or not values.is_blank(answer):
                leads.append(Lead(step, "", answer or column.header, following, result, column.place(row), said[row]))
    is_used = {c: all(cell in ("", text) for cell, text in zip(c.cells, said, strict=True)) for c in rest}
    return leads, [column for column, used in is_used.items() if not used]


def _is_category(column: Column) -> bool:
    """Tell a column such as Type, whose words repeat, from one of questions or results."""
    filled = [cell for cell in column.cells if cell]
    return len(set(filled)) < len(filled) and not any(cell.endswith(("?", "？")) for cell in filled)


def _by_lead(
    columns: Sequence[Column], steps: Sequence[str], onward: Column, results: Results
) -> tuple[list[Lead], list[Column]]:
    """Read a row for each lead. Where the next step is none that the key has, a column of names gives the result."""
    rest = [column for column in columns[1:] if column is not onward]
    letters = next((c for c in rest if all(re.fullmatch(r"\(?\w?[.)'′*-]?", cell) for cell in c.counts)), None)
    pictures = next((c for c in rest if all(cell.startswith("http") for cell in c.sample) and c.sample), None)
    texts = [c for c in rest if c not in (letters, pictures) and (c.is_text or c.holds == "marks")]
    asked = next((column for column in texts[:-1] if _is_per_step(column, steps)), None)
    texts = [column for column in texts if column is not asked]
    if not texts:
        return [], []
    text = next((column for column in texts if "" not in column.cells and not _names(column)), texts[0])
    known = set(steps)
    ends = [_destination(cell, known) for cell in onward.cells]
    others = [column for column in texts if column is not text]
    is_named = any(result for _following, result in ends)
    names = None if is_named else min(others, key=_rank_as_names, default=None)
    facts = [column for column in rest if column not in (letters, pictures, asked, text, names)]
    leads = []
    for row, (step, (following, result)) in enumerate(zip(steps, ends, strict=True)):
        if names and names.cells[row] and following not in known:
            following, result = "", names.cells[row]
        letter = letters.cells[row].strip("().'′*-").lower() if letters else _step(columns[0].cells[row])[1]
        shown = (pictures.cells[row],) if pictures and pictures.cells[row] else ()
        question = asked.cells[row] if asked else ""
        leads.append(Lead(step, letter, text.cells[row], following, result, onward.place(row), question, shown))
        if result:
            results[result] = dict(_described(facts, row, shown)) | results[result]
    between = [row for row, lead in enumerate(leads) if not lead.result]
    return leads, [column for column in (names, *facts) if column and any(column.cells[row] for row in between)]


def _names(column: Column) -> bool:
    return column.hint in ("name", "hypothesis", "class", "fault", "cause") or "name" in column.word


def _rank_as_names(column: Column) -> tuple[bool, bool]:
    return not _names(column), bool(re.search("latin|scientific", fold(column.header)))


def _is_per_step(column: Column, steps: Sequence[str]) -> bool:
    said: Mapping[str, set[str]] = defaultdict(set)
    for step, cell in zip(steps, column.cells, strict=True):
        said[step].update([cell] if cell else [])
    return all(len(cells) == 1 for cells in said.values()) and not _names(column)


def _described(columns: Sequence[Column], row: int, pictures: Sequence[str]) -> Iterator[tuple[str, Any]]:
    filled = [column for column in columns if column.cells[row]]
    if advice := [column.cells[row] for column in filled if column.hint in ("advice", "fix")]:
        yield "advice", "\n".join(advice)
    if facts := {column.title: column.cells[row] for column in filled if column.hint not in ("advice", "fix")}:
        yield "facts", facts
    if pictures:
        yield "pictures", pictures
