"""A KB's links as flat arrays, so that time and memory follow the links and not hypotheses × questions.

Each possible answer to a question is a *state*: yes and no, each choice, or each stretch of the number line.
A *link* joins a hypothesis to a question, and has an *entry* for each of that question's states.
Shapes: H hypotheses, Q questions, S states, K links, E entries.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import nan
from typing import Self

import numpy as np

from engine.protocol import Floats, Ints, Mask
from kb.evidence import Link, Range
from kb.questions import NO, YES, Question, Value
from kb.schema import KBFile

SMALLEST_ABSENT = 0.001  # taken literally, a p⁻ of 0 would let one yes settle a hypothesis whatever follows


class States:
    """Numbers every possible answer. A number's states are each range's ends and the stretches around them."""

    def __init__(self, kb: KBFile) -> None:
        self.questions = list(kb.questions.values())
        ends = {key: set(question.values) for key, question in kb.questions.items()}
        for hypothesis in kb.hypotheses.values():
            for key, link in hypothesis.evidence.items():
                if isinstance(link, Range):
                    ends[key].update(link.between)
        self._ends = [sorted(values) for values in ends.values()]
        self.values = [_values(question, ends) for question, ends in zip(self.questions, self._ends, strict=True)]
        self.counts: Ints = np.array([len(values) for values in self.values])  # (Q,)
        self.starts: Ints = self.counts.cumsum() - self.counts  # (Q,)
        self.question: Ints = np.repeat(np.arange(len(self.counts)), self.counts)  # (S,)

    def of(self, question: int, value: Value) -> tuple[int, float]:
        """Find an answer's state, and its strength from 0 to 1."""
        start = int(self.starts[question])
        if isinstance(value, str):
            return start + self.values[question].index(value), 1
        if ends := self._ends[question]:
            return start + bisect_left(ends, value) + bisect_right(ends, value), 1
        return start + (value < 0), abs(value) / YES

    def value(self, state: int) -> Value:
        question = int(self.question[state])
        return self.values[question][int(state - self.starts[question])]


def _values(question: Question, ends: list[float]) -> Sequence[Value]:
    if not ends:
        return question.choices or (YES, NO)
    inner = [value for low, high in pairwise(ends) for value in (low, (low + high) / 2)]
    return [ends[0] - 1, *inner, ends[-1], ends[-1] + 1]


@dataclass(frozen=True)
class Links:
    """Links are in the order of their hypotheses."""

    states: States
    priors: Floats  # (H,)
    background: Floats  # (S,) P(state) under a hypothesis with no link to its question
    hypothesis: Ints  # (K,)
    question: Ints  # (K,)
    present: Floats  # (E,) P(state | hypothesis)
    stated_absent: Floats  # (E,) P(state | not the hypothesis), NaN where the KB leaves it out

    @classmethod
    def of(cls, kb: KBFile) -> Self:
        states = States(kb)
        index = {key: q for q, key in enumerate(kb.questions)}
        pairs, present, absent = [], [], []
        for h, hypothesis in enumerate(kb.hypotheses.values()):
            for key, link in hypothesis.evidence.items():
                pairs.append((h, index[key]))
                chances = _chances(link, states.values[index[key]])
                present += chances[0]
                absent += chances[1]
        background: list[float] = []
        for question, count in zip(states.questions, states.counts, strict=True):
            is_yes_no = question.kind == "yes_no"
            background += [question.background, 1 - question.background] if is_yes_no else [1 / count] * count
        h_of, q_of = np.array(pairs).T.copy()
        return cls(states, np.array(kb.priors()), np.array(background), h_of, q_of, np.array(present), np.array(absent))

    @cached_property
    def starts(self) -> Ints:  # (K,) each link's first entry
        counts = self.states.counts[self.question]
        return np.asarray(counts.cumsum() - counts)

    @cached_property
    def entry_link(self) -> Ints:  # (E,)
        return np.repeat(np.arange(len(self.question)), self.states.counts[self.question])

    @cached_property
    def entry_hypothesis(self) -> Ints:  # (E,)
        return self.hypothesis[self.entry_link]

    @cached_property
    def entry_state(self) -> Ints:  # (E,)
        return (self.states.starts[self.question] - self.starts)[self.entry_link] + np.arange(len(self.entry_link))

    @cached_property
    def used(self) -> Mask:  # (Q,)
        return np.bincount(self.question, minlength=len(self.states.counts)) > 0

    @cached_property
    def absent(self) -> Floats:  # (E,)
        """P(state | not the hypothesis): as stated, or else as the other hypotheses imply."""
        absent = np.where(np.isnan(self.stated_absent), self.implied_absent(), self.stated_absent)
        return np.where(absent <= 1e-12, SMALLEST_ABSENT, np.where(absent >= 1 - 1e-12, 1 - SMALLEST_ABSENT, absent))

    def implied_absent(self) -> Floats:  # (E,)
        """Take the prior-weighted mean of the other hypotheses' p⁺."""
        prior, background = self.priors[self.entry_hypothesis], self.background[self.entry_state]
        excess = prior * (self.present - background)
        others = np.bincount(self.entry_state, excess, len(self.background))[self.entry_state] - excess
        return np.asarray(np.clip(background + others / np.maximum(self.priors.sum() - prior, 1e-300), 0, 1))

    def slipped(self, chances: Floats, states: Ints | slice, error: float) -> Floats:
        """Mix in the chance that the user gives one of the question's other answers by mistake."""
        others = self.states.counts[self.states.question[states]] - 1
        return np.asarray((1 - error) * chances + error * (1 - chances) / others, dtype=float)

    def highest(self, entries: Floats) -> Floats:
        """Take each link's highest entry: (E,) to (K,)."""
        return np.maximum.reduceat(entries, self.starts)

    def spread(self, entries: Floats) -> Floats:
        return self.highest(entries) + self.highest(-entries)

    def by_question(self, values: Floats) -> Floats:
        """Sum (K,) to (Q,)."""
        return np.asarray(np.bincount(self.question, values, len(self.states.counts)), dtype=float)

    def by_hypothesis(self, values: Floats | Mask) -> Floats:
        """Sum (K,) to (H,)."""
        return np.asarray(np.bincount(self.hypothesis, values, len(self.priors)), dtype=float)

    @cached_property
    def static_prices(self) -> Floats:  # (Q,)
        """Σ_H |p⁺ − p⁻|."""
        absent = np.where(np.isnan(self.stated_absent), self.absent, self.stated_absent)
        return self.by_question(self.highest(abs(self.present - absent)))


def _chances(link: Link, values: Sequence[Value]) -> tuple[list[float], list[float]]:
    if isinstance(link, tuple):
        present, absent = (*link, nan)[:2]
        return [present, 1 - present], [absent, 1 - absent]
    if isinstance(link, Range):
        fits = [link.between[0] <= float(value) <= link.between[1] for value in values]
        share = 1 / sum(fits)
        return [fit * share for fit in fits], [nan] * len(values)
    stated = {choice: chance[1] for choice, chance in link.items() if len(chance) > 1}
    return (
        _share_the_rest({choice: chance[0] for choice, chance in link.items()}, values),
        _share_the_rest(stated, values) if stated else [nan] * len(values),
    )


def _share_the_rest(chances: dict[str, float], choices: Sequence[Value]) -> list[float]:
    rest = max(0, round(1 - sum(chances.values()), 12)) / max(1, len(choices) - len(chances))
    return [chances.get(str(choice), rest) for choice in choices]
