"""Answers as positions on the line of states, where a number's states are its question's referential values.

A number between two of them has a fractional position: 7.25 is a belief of 0.75 in state 7 and 0.25 in state 8.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

import numpy as np

from engine.protocol import Floats
from engine.states import States
from kb.questions import Exact, Question, Value, exact

Heard = tuple[int, float, float]  # a question, its answer's position, and that answer's strength from 0 to 1


class Scales(States):
    def __init__(self, questions: Iterable[Question]) -> None:
        self.questions = list(questions)
        super().__init__(question.states for question in self.questions)
        self._starts: list[int] = self.starts.tolist()

    def hear(self, q: int, value: Value) -> Heard:
        values, start = self.questions[q].values, self._starts[q]
        if not values:
            return q, *self.of(q, value)
        number = float(exact(value))
        above = bisect_right(values, number)
        if above in (0, len(values)):
            return q, start + max(above - 1, 0), 1
        return q, start + above - (values[above] - number) / (values[above] - values[above - 1]), 1

    def value_at(self, position: float) -> Exact:
        q = int(self.question[int(position)])
        if values := self.questions[q].values:
            return float(np.interp(position - self._starts[q], range(len(values)), values))
        return self.value(int(position))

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
        degrees = np.zeros((len(self) + 1, len(positions)))
        degrees[lower.astype(np.intp) + 1, case] = share
        degrees[lower.astype(np.intp), case] = 1 - share
        return degrees[:-1]

    def usual(self, degrees: Floats) -> Floats:
        """Take the share of each state among all cases, as if each had been seen once more: (S, N) to (S, 1)."""
        counts = degrees.sum(axis=1, keepdims=True) + 1
        return np.asarray(counts / self.totals(counts))


def between(table: Floats, positions: Sequence[float] | Floats) -> tuple[Floats, Floats]:
    """Read an (S, K) table at A positions: (A, K), and the fractions of those positions, (A, 1)."""
    share, whole = np.modf(positions)
    lower, share = whole.astype(np.intp), share[:, None]
    below = table.take(lower, axis=0)
    if not share.any():
        return below, share
    read = table.take(lower + 1, axis=0, mode="clip")
    read -= below
    read *= share
    read += below
    return read, share
