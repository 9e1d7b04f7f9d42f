"""Answers as positions on one line.

Each choice, referential value, yes and no is a *state*, and the states of all questions are numbered in a row. A number
between two referential values has a fractional position: 7.25 is a belief of 0.75 in state 7 and 0.25 in state 8.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from math import nan
from typing import NamedTuple, Self

import numpy as np

from engine.protocol import Floats, Ints
from kb.questions import YES, Question, Value
from kb.schema import KBFile
from kb.text import to_number

Heard = tuple[int, float, float]  # a question, its answer's position, and that answer's strength from 0 to 1


class Cases(NamedTuple):
    """N past cases as numbers."""

    cells: Floats  # (N, Q) a number as it is, any other answer as its place among the states; NaN where unknown
    outcomes: Floats  # (N,) a number, or the place of a hypothesis

    @classmethod
    def of(cls, kb: KBFile) -> Self:
        *columns, outcomes = zip(*kb.cases, strict=True)
        cells = np.empty((len(outcomes), len(columns)))
        for q, (question, column) in enumerate(zip(kb.questions.values(), columns, strict=True)):
            numbers = {text: _cell(question, question.read(text)) for text in set(column)}
            cells[:, q] = [numbers[text] for text in column]
        places = {name: h for h, name in enumerate(kb.hypotheses)}
        return cls(cells, np.array(list(map(to_number if kb.estimate else places.get, outcomes)), dtype=float))

    def take(self, rows: Ints) -> Self:
        return type(self)(self.cells[rows], self.outcomes[rows])


class Scales:
    def __init__(self, questions: Iterable[Question]) -> None:
        self.questions = list(questions)
        self.counts: Ints = np.array([len(question.states) for question in self.questions])  # (Q,)
        self.starts: Ints = self.counts.cumsum() - self.counts  # (Q,)
        self.question: Ints = np.repeat(np.arange(len(self.counts)), self.counts)  # (S,)
        self._starts: list[int] = self.starts.tolist()

    def hear(self, q: int, value: Value) -> Heard:
        question, start = self.questions[q], self._starts[q]
        if not (values := question.values):
            return q, start + _cell(question, value), 1 if isinstance(value, str) else abs(value) / YES
        number = float(value)
        above = bisect_right(values, number)
        if above in (0, len(values)):
            return q, start + max(above - 1, 0), 1
        return q, start + above - (values[above] - number) / (values[above] - values[above - 1]), 1

    def value(self, position: float) -> Value:
        q = int(self.question[int(position)])
        question, place = self.questions[q], position - self._starts[q]
        if question.values:
            return float(np.interp(place, range(len(question.values)), question.values))
        return question.states[int(place)]

    def positions(self, cells: Floats) -> Floats:
        """Locate every cell of some cases: (N, Q)."""
        places = cells.copy()
        for q, question in enumerate(self.questions):
            if question.values:
                places[:, q] = np.interp(cells[:, q], question.values, range(len(question.values)))
        return places + self.starts

    def distributions(self, positions: Floats) -> Floats:
        """Spread (N, Q) positions over the states: (S, N), all zero where the answer is unknown."""
        case, question = np.nonzero(~np.isnan(positions))
        share, lower = np.modf(positions[case, question])
        degrees = np.zeros((len(self.question) + 1, len(positions)))
        degrees[lower.astype(np.intp) + 1, case] = share
        degrees[lower.astype(np.intp), case] = 1 - share
        return degrees[:-1]

    def totals(self, degrees: Floats) -> Floats:
        """Give each state the sum over its question: (S, …) to (S, …)."""
        return np.add.reduceat(degrees, self.starts)[self.question]

    def usual(self, degrees: Floats) -> Floats:
        """Take the share of each state among all cases, as if each had been seen once more: (S, N) to (S, 1)."""
        counts = degrees.sum(axis=1, keepdims=True) + 1
        return np.asarray(counts / self.totals(counts))


def between(table: Floats, positions: Sequence[float] | Floats) -> tuple[Floats, Floats]:
    """Read an (S, K) table at A positions: (A, K), and the fractions of those positions, (A, 1)."""
    share, whole = np.modf(positions)
    lower, share = whole.astype(np.intp), share[:, None]
    below, read = table.take(lower, axis=0), table.take(lower + 1, axis=0, mode="clip")
    read -= below
    read *= share
    read += below
    return read, share


def _cell(question: Question, value: Value | None) -> float:
    if value is None:
        return nan
    if isinstance(value, str):
        return question.choices.index(value)
    return value if question.values else value < 0
