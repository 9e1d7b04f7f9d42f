"""What rules and past cases share: K rows, each with a weight that the answers move, and a conclusion.

A belief is only its answers. The weights are worked out afresh when wanted, which costs less than pricing the
questions does, and keeps a cached step small however many rows there are.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple, Self

import numpy as np

from engine.protocol import Case, Floats, Mask, Plan, Ranking
from engine.rules.reasoning import Conclusions, utilities
from engine.rules.scales import Heard, Scales
from kb.questions import Value
from kb.schema import KBFile

FAINTEST = -600  # a row that fires at all keeps this log weight, since a probability of 0 means "ruled out"


class Mixture(ABC):
    rivals = True
    used: Mask  # (Q,)
    size: int

    def __init__(self, kb: KBFile, scales: Scales, conclusions: Conclusions, priors: Floats) -> None:
        self.kb, self.scales, self.conclusions = kb, scales, conclusions
        self.priors = priors  # (K,)
        self.grades = utilities(kb)
        with np.errstate(divide="ignore"):
            self.log_priors = np.log(priors)

    @abstractmethod
    def weigh(self, answers: tuple[Heard, ...]) -> Floats:
        """Give each row's log weight after some answers, −∞ if it is out: (K,)."""

    @abstractmethod
    def conclude(self, conclusions: Conclusions, weights: Floats) -> tuple[Floats, float]:
        """Give the belief in each outcome, and what is left unassigned."""

    @abstractmethod
    def draw(self, row: int, rng: np.random.Generator) -> Floats:
        """Draw the positions of a user whom the row describes, NaN for "don't know": (Q,)."""

    @abstractmethod
    def plan(self, belief: "Answers", unasked: Mask, seed: int) -> Plan: ...

    def supports(self, belief: "Answers", hypothesis: int) -> bool:
        return True

    def start(self) -> "Answers":
        return Answers(self, (), ())

    def simulate(self, rng: np.random.Generator, evenly: bool) -> Case:
        entries = self.conclusions
        chances = self.priors[entries.rule] * entries.belief
        if evenly:
            chances /= np.maximum(entries.average(self.priors), 1e-300)[entries.outcome]
        entry = rng.choice(len(chances), p=chances / chances.sum())
        values = [None if np.isnan(at) else self.scales.value(at) for at in self.draw(entries.rule[entry], rng)]
        outcome = float(entries.number[entry]) if self.kb.estimate else list(self.kb.hypotheses)[entries.outcome[entry]]
        return Case(dict(zip(self.kb.questions, values, strict=True)), outcome)


class Answers(NamedTuple):
    model: Mixture
    heard: tuple[Heard, ...]
    aside: tuple[int, ...]

    def given(self, question: int, value: Value) -> Self:
        model, heard, aside = self
        if not model.used[question]:
            return self
        return type(self)(model, (*heard, model.scales.hear(question, value)), aside)

    def without(self, hypothesis: int) -> Self:
        return self._replace(aside=(*self.aside, hypothesis))

    @np.errstate(divide="ignore", invalid="ignore")
    def weights(self) -> tuple[Conclusions, Floats | None]:
        """Give the conclusions that stand, and the rows' weights, which sum to 1. None means that no row fires."""
        conclusions, logs = self.model.conclusions, self.model.weigh(self.heard)
        if self.aside:
            conclusions, kept = conclusions.without(self.aside)
            logs = logs + np.log(kept)
        top = logs[logs.argmax()]
        if top == -np.inf:
            return conclusions, None
        weights = np.exp(np.maximum(logs - top, FAINTEST))
        weights[logs == -np.inf] = 0
        weights /= np.add.reduce(weights)
        return conclusions, weights

    def ranking(self) -> Ranking:
        model, (conclusions, weights) = self.model, self.weights()
        if weights is None:
            return Ranking(np.zeros(len(model.grades)), np.zeros(len(model.grades)))
        beliefs, unassigned = model.conclude(conclusions, weights)
        is_numeric = model.kb.estimate and beliefs.any()
        estimate = conclusions.estimate(model.grades, beliefs, weights, model.kb.margin) if is_numeric else None
        return Ranking(beliefs, np.log(beliefs + 1e-300), None, unassigned, estimate)

    def supports(self, hypothesis: int) -> bool:
        return self.model.supports(self, hypothesis)

    def plan(self, unasked: Mask, seed: int) -> Plan:
        return self.model.plan(self, unasked, seed)
