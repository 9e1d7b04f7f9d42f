"""A table as named columns of text, and what can be seen in a column without knowing what it is for."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import accumulate, groupby, islice
from typing import Literal, NamedTuple, TypeVar
from unicodedata import is_normalized

from kb.language import _
from kb.problems import Problem, quote
from kb.tables.cells import amounts, headings, marks, people, ranges, values, words
from kb.tables.files.grid import letters, place
from kb.text import fold, one_line

HEADER = -1  # the header's row, where a row's index is expected
SAMPLE = 200  # distinct cells are enough to tell what a column holds
WORDY = 2.5  # words, on average
MOSTLY = 0.7  # when this share of the cells is of one sort, the others are taken for slips of the pen

Content = Literal["nothing", "marks", "chances", "numbers", "dates", "words", "prose"]
Part = TypeVar("Part", int, str)  # of a cell's place


@dataclass(frozen=True, eq=False)
class Column:
    header: str
    cells: Sequence[str]
    sheet: str
    position: int  # in the grid, from 0
    numbers: Sequence[int]  # the grid's row number for each cell, and last for the header
    notation: amounts.Notation = field(default_factory=amounts.Notation)
    is_turned: bool = False  # it was a row of the grid
    is_overflow: bool = False  # it lies past the end of the header's line
    stated_unit: str = ""  # in a row of units under the header
    told: str = ""  # a hint from elsewhere than its header, such as a sheet of codes
    wish: Mapping[str, str] = field(default_factory=dict)  # the entries of the plan that the operator has set
    sheets: Sequence[str] = ()  # like `numbers`, if its cells come from several sheets
    positions: Sequence[int] = ()  # like `numbers`, if they come from several of the grid's columns
    titles: Sequence[str] = ()  # like `numbers`, if they come from like tables that each have a name

    @cached_property
    def word(self) -> str:
        """Give the header as vocabularies list it."""
        return words.plain(self.header)

    @property
    def opening(self) -> str:
        return self.word.partition(" ")[0]

    @cached_property
    def is_context(self) -> bool:
        """Tell whether the header names what users know before they start, such as their crop."""
        return headings.is_context(self.header)

    @cached_property
    def hint(self) -> str:
        """Give the role that the header announces. Over phrases, a word of it is enough, but not to name results."""
        if self.sure_hint == "error" and self.holds == "marks":  # ticks under Beeps are a sign, and no code
            return ""
        is_phrases = (self.is_wordy and not self.is_repeating) or (self.is_text and len(self.sample) > 20)
        is_phrases |= self.mention in ("fix", "advice") and self.is_text and (self.has_phrases or self.is_unique)
        return self.sure_hint or (self.mention if is_phrases and self.mention != "hypothesis" else "")

    @property
    def mention(self) -> str:
        return self.sure_hint or headings.mention(self.header)

    @property
    def sure_hint(self) -> str:
        return self.wish.get("role") or self.told or headings.hint(self.header)

    @cached_property
    def counts(self) -> Counter[str]:
        """Count the filled cells by their text, in order of appearance."""
        counts = Counter(self.cells)
        del counts[""]
        return counts

    @property
    def by_usage(self) -> list[str]:
        """List the distinct cells, so that of several spellings the commonest comes first, and then the plainest."""
        return sorted(self.counts, key=lambda text: (-self.counts[text], not is_normalized("NFKC", text)))

    @cached_property
    def sample(self) -> list[str]:
        """List the first distinct cells that say something."""
        return [cell for cell in islice(self.counts, SAMPLE) if not values.is_blank(cell)]

    @cached_property
    def holds(self) -> Content:
        if not self.sample:
            return "nothing"
        if marks.are_marks([c for c in self.sample if marks.is_chance(c) or not values.is_wildcard(c)] or self.sample):
            return "marks"
        dates = [cell for cell in self.sample if values.is_date(cell) or ranges.undated(cell) != cell]
        if dates and sum(map(values.is_range, self.sample)) > 1:  # a spreadsheet program has made dates of the others
            return "numbers"
        if self.share(dates) > MOSTLY:
            return "dates"
        strays = [cell for cell in self.sample if not marks.is_chance(cell)]
        is_graded = any(c not in strays and (marks.truth(c) is None or marks.is_symbol(c)) for c in self.sample)
        are_slips = is_graded and all(self.counts[cell] < 3 and not values.is_range(cell) for cell in strays)
        are_slips &= self.share(strays) < (0.1 if strays[1:] else 0.4)
        is_lettered = all(len(cell) == 1 for cell in self.sample) and marks.are_letters(self.sample)
        if (are_slips or not strays) and not is_lettered:
            return "chances"
        figures = [c for c in self.sample if values.span(c) or values.figures(c)]
        are_names = self.is_context and all(cell[0].isalpha() for cell in self.sample)  # such as the model Max 400
        if figures and not are_names and self.share([*figures, *filter(values.is_wildcard, self.sample)]) >= MOSTLY:
            return "numbers"
        return "prose" if sum(map(len, self.sample)) > 40 * len(self.sample) else "words"

    def share(self, cells: Iterable[str]) -> float:
        """Give the share of the sample's rows that hold one of these cells of it."""
        return sum(self.counts[cell] for cell in cells) / max(1, sum(self.counts[cell] for cell in self.sample))

    @property
    def is_text(self) -> bool:
        return self.holds in ("words", "prose")

    @cached_property
    def is_wordy(self) -> bool:
        """Tell phrases, such as signs and fixes, from names and from the answers to a question."""
        cells = self.sample[:50] if self.is_text else []
        longest = [max(map(words.length, values.states(cell)), default=0) for cell in cells]
        return sum(longest) > WORDY * len(cells) or (self.holds == "prose" and self.is_unique)

    @cached_property
    def has_phrases(self) -> bool:
        """Tell whether most cells have several words."""
        return 2 * sum(words.length(cell) > 1 for cell in self.sample) > len(self.sample)

    @property
    def is_repeating(self) -> bool:
        return 2 * self.distinct <= self.counts.total()

    @cached_property
    def distinct(self) -> int:
        """Count the different texts. Each of several like tables has its own."""
        if self.titles:
            return len({(title, cell) for title, cell in zip(self.titles, self.cells, strict=False) if cell})
        return len(set(map(fold, self.counts)) if len(self.counts) < SAMPLE else self.counts)

    @cached_property
    def is_codes(self) -> bool:
        return self.holds == "words" and all(map(values.is_code, self.sample))

    @cached_property
    def is_links(self) -> bool:
        return self.is_text and all(cell.startswith(("http://", "https://")) for cell in self.sample)

    @cached_property
    def is_unique(self) -> bool:
        """Tell whether nearly every row has a cell of its own."""
        return self.distinct > 0.75 * len(self.cells) or self.distinct == self.counts.total() > len(self.cells) / 2

    @cached_property
    def runs(self) -> int:
        """Count the stretches of like cells."""
        return sum(1 for _run in groupby(self.cells))

    @property
    def is_gappy(self) -> bool:
        """Tell whether so many cells are empty that they must mean "as above", if this column names the rows."""
        return self.cells[0] != "" and self.counts.total() < 0.8 * len(self.cells)

    @cached_property
    def has_figures(self) -> bool:
        """Tell whether some cell is a number, or a few, other than the 1 and 0 that stand for yes and no."""
        return any(values.figures(cell) and marks.truth(cell) is None for cell in self.sample)

    @property
    def has_lists(self) -> bool:
        return self.share(cell for cell in self.sample if ";" in cell or "|" in cell or values.is_marked(cell)) > 0.3

    @cached_property
    def items(self) -> set[str]:
        """Gather what the sample's cells list."""
        return {words.plain(item) for cell in self.sample for item in values.items(cell)}

    @cached_property
    def states(self) -> set[str]:
        """Gather the answers that the cells allow, in a key."""
        return {fold(state) for cell in self.counts for state in values.states(cell)}

    @cached_property
    def has_wildcards(self) -> bool:
        """Tell whether some cell says "any", as a condition may and a result never does."""
        return any(map(values.is_wildcard, self.sample))

    @cached_property
    def has_names(self) -> bool:
        return people.has_names(self.sample)

    @cached_property
    def has_contacts(self) -> bool:
        return people.has_contacts(self.counts)

    @cached_property
    def carried(self) -> list[str]:
        return list(accumulate(self.cells, lambda above, cell: cell or above, initial=""))[1:]

    @property
    def unit(self) -> str:
        own = headings.with_unit(self.header)[1] or (
            "%" if re.search("(?i)%|^per ?cent", self.header) else self.stated_unit
        )
        return self.wish.get("unit") or own

    @cached_property
    def measures(self) -> tuple[dict[str, float], str]:
        """Read the cells that are numbers, and name their unit."""
        unit = self.unit if "unit" in self.wish or amounts.is_unit(self.unit) else ""
        numbers, found = amounts.measures(self.counts, unit, self.notation, self.header)
        return numbers, found or self.unit

    def filled(self) -> Iterator[tuple[int, str]]:
        """List the cells that say something, each after its row."""
        return ((row, cell) for row, cell in enumerate(self.cells) if cell and not values.is_blank(cell))

    @property
    def is_headed(self) -> bool:
        """Tell whether it has a header of its own. In a table with none, columns go by their letters."""
        return self.header not in ("", letters(self.position))

    @property
    def title(self) -> str:
        return self.header or _("column {column}").format(column=letters(self.position))

    @property
    def handle(self) -> str:
        """Give the name by which a setting points to this column."""
        return one_line(self.header) if self.header and "=" not in self.header else letters(self.position)

    @property
    def names_sheets(self) -> bool:
        """Tell the column that is put before the first, to say which of several like tables each row came from."""
        return self.position < 0

    def sheet_of(self, row: int) -> str:
        return self.sheets[row] if self.sheets else self.sheet

    def position_of(self, row: int) -> int:
        return self.positions[row] if self.positions else self.position

    def place(self, row: int = HEADER) -> str:
        return place(self.sheet_of(row), self.numbers[row], self.position_of(row))

    def problem(self, cell: str, message: str) -> Problem:
        """Place a message at the first cell with this text."""
        return Problem(self.place(self.cells.index(cell)), message)

    def only(self, rows: Sequence[int]) -> "Column":
        def kept(places: Sequence[Part]) -> Sequence[Part]:
            return places and [places[row] for row in (*rows, HEADER)]

        own = replace(self, cells=[self.cells[row] for row in rows], titles=kept(self.titles))
        return replace(own, numbers=kept(self.numbers), sheets=kept(self.sheets), positions=kept(self.positions))


def renumbered(columns: Iterable[Column]) -> list[Column]:
    """Put columns in this order. Their cells keep their places on the sheet."""
    places = cache(lambda position, height: [position] * height)
    return [
        replace(c, position=at, positions=c.positions or places(c.position, len(c.numbers)))
        for at, c in enumerate(columns)
    ]


class Cut(NamedTuple):
    """Where another table seemed to begin, and its first row."""

    place: str
    cells: Sequence[str]


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    warnings: tuple[Problem, ...] = ()
    dropped: tuple[Column, ...] = ()  # the columns that were set aside when it was given another shape
    cuts: tuple[Cut, ...] = ()

    @property
    def height(self) -> int:
        return len(self.columns[0].cells)

    def having(self, *hints: str) -> list[Column]:
        return [column for column in self.columns if column.hint in hints]

    def besides(self, *taken: Column | None) -> list[Column]:
        skip = set(taken)
        return [column for column in self.columns if column not in skip]

    def turned(self, side: Column, rest: list[Column]) -> "Table":
        """Swap rows and columns, so that the cells of `side` become the headers."""
        lines = zip(*([column.header, *column.cells] for column in (side, *rest)), strict=True)
        columns: list[Column] = []
        for row, line in enumerate(lines, HEADER):
            turned = Column(line[0], line[1:], side.sheet_of(row), len(columns), [side.numbers[row]] * len(line))
            across = [column.position_of(row) for column in (*rest, side)]
            columns.append(replace(turned, notation=side.notation, is_turned=True, positions=across))
        return Table(columns, self.warnings, tuple(c for c in self.besides(*rest) if c.position != side.position))

    def with_distinct_headers(self, keep: Container[str]) -> "Table":
        """Number the repeats of a header. Those in `keep` are told apart by their exact spelling."""
        seen: Counter[str] = Counter()
        columns, warnings = [], list(self.warnings)
        for column in self.columns:
            word = column.header if column.header in keep else column.word
            seen[word] += 1
            if column.header and seen[word] > 1:
                header = f"{column.header} ({seen[word]})"
                message = _("The header {name} is repeated. I kept this column apart as {new}.")
                warnings.append(Problem(column.place(), message.format(name=quote(column.header), new=quote(header))))
                column = replace(column, header=header)
            columns.append(column)
        return Table(columns, tuple(warnings), self.dropped)
