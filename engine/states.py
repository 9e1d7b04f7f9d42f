"""Every possible answer is a *state*, and the S states of all Q questions are numbered in one row.

A yes/no question has two states and a choice question one for each choice. Each model says what a number's states are.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.logarithms import surprise
from engine.protocol import Floats, Ints
from kb.questions import YES, Exact, Value, exact


class States:
    def __init__(self, values: Iterable[Sequence[Exact]]) -> None:
        """Take the answer that each state stands for, question by question."""
        self.values = list(values)
        self.counts: Ints = np.array([len(some) for some in self.values])  # (Q,)
        self.starts: Ints = self.counts.cumsum() - self.counts  # (Q,)
        self.question: Ints = np.repeat(np.arange(len(self.counts)), self.counts)  # (S,)

    def __len__(self) -> int:
        return len(self.question)

    def of(self, question: int, value: Value) -> tuple[int, float]:
        """Find the state of a choice, a yes or a no, and the answer's strength from 0 to 1."""
        start, value = int(self.starts[question]), exact(value)
        if isinstance(value, str):
            return start + self.values[question].index(value), 1
        return start + (value < 0), abs(value) / YES

    def of_question(self, question: int) -> range:
        return range(self.starts[question], self.starts[question] + self.counts[question])

    def value(self, state: int) -> Exact:
        question = int(self.question[state])
        return self.values[question][int(state - self.starts[question])]

    def sums(self, values: Floats) -> Floats:
        """Sum over each question's states: (S, …) to (Q, …)."""
        return np.add.reduceat(values, self.starts)

    def totals(self, values: Floats) -> Floats:
        """Give each state the sum over its question: (S, …) to (S, …)."""
        return self.sums(values)[self.question]

    def entropy(self, chances: Floats) -> Floats:
        """Measure the doubt about each question's answer, in bits: (S, …) to (Q, …)."""
        return self.sums(surprise(chances))

    def draw(self, chances: Floats, luck: Floats) -> Ints:
        """Draw a state of each question by (S,) chances, for each of D columns of luck from 0 to 1: (Q, D)."""
        # Each question's chances add up to 1, so question q's fill the stretch from q to q + 1 of their running sum.
        return chances.cumsum()[:-1].searchsorted(luck + np.arange(len(luck))[:, None])
