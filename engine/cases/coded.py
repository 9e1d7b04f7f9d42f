"""Past cases as numbers."""

from math import nan
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from engine.protocol import Floats, Ints
from kb.knowledge import Cases, all_priors
from kb.questions import Question
from kb.text import to_number
from kb.vocabulary import Vocabulary


class Coded(NamedTuple):
    cells: Floats  # (N, Q) a number as it is, any other answer as its place among the states; NaN where unknown
    outcomes: Floats  # (N,) a number, or the place of a hypothesis

    @classmethod
    def of(cls, vocabulary: Vocabulary, cases: Cases) -> Self:
        *columns, outcomes = zip(*cases.rows, strict=True)
        cells = np.empty((len(outcomes), len(columns)))
        for q, (question, column) in enumerate(zip(vocabulary.questions.values(), columns, strict=True)):
            codes = {text: _code(question, text) for text in set(column)}
            if cases.blanks == "no" and question.kind == "yes_no":
                codes[""] = _code(question, "no")
            cells[:, q] = np.fromiter(map(codes.__getitem__, column), float, len(column))
        places = {key: h for h, key in enumerate(vocabulary.hypotheses)}
        return cls(cells, np.array(list(map(to_number if vocabulary.estimate else places.get, outcomes)), dtype=float))

    @property
    def classes(self) -> Ints:
        return self.outcomes.astype(np.intp)

    def take(self, rows: Ints) -> Self:
        return type(self)(self.cells[rows], self.outcomes[rows])

    def priors(self, vocabulary: Vocabulary, cases: Cases) -> Floats:
        """Weigh all cases alike, or where the KB has priors, share each among its hypothesis's cases: (N,)."""
        if not cases.priors:
            return np.ones(len(self.outcomes))
        priors, classes = np.array(all_priors(cases.priors, vocabulary.hypotheses)), self.classes
        return np.asarray(priors[classes] / np.bincount(classes)[classes])


def class_counts(degrees: Floats, classes: Ints, count: int) -> Floats:
    """Sum (S, N) by class: (S, H)."""
    members = sparse.csr_array((np.ones(len(classes)), (classes, np.arange(len(classes)))), (count, len(classes)))
    return np.asarray(members @ degrees.T).T


def _code(question: Question, text: str) -> float:
    value = question.read(text)
    if value is None:
        return nan
    if isinstance(value, str):
        return question.choices.index(value)
    return value if question.values else value < 0
