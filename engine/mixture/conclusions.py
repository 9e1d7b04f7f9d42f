"""What the rules conclude, and analytic evidential reasoning (ER), which combines their conclusions."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.caching import cached
from engine.protocol import Estimate, Floats, Ints
from kb.knowledge import Matched, Rules
from kb.vocabulary import Vocabulary

SPREAD = 1.28  # standard deviations either side: four cases in five, where errors are normal


@dataclass(frozen=True)
class Conclusions:
    """Each rule's beliefs, as E entries in the order of their outcomes."""

    shape: tuple[int, int]  # H, K
    outcome: Ints  # (E,)
    rule: Ints  # (E,)
    belief: Floats  # (E,)
    number: Floats  # (E,) what the entry stands for where the outcome is numeric: a utility, or a case's own value

    @classmethod
    def of(cls, shape: tuple[int, int], outcome: Ints, rule: Ints, belief: Floats, number: Floats) -> Self:
        order = outcome.argsort(kind="stable")
        order = order[belief[order] > 0]
        return cls(shape, outcome[order], rule[order], belief[order], number[order])

    @classmethod
    def of_rules(cls, vocabulary: Vocabulary, rules: Rules) -> Self:
        index = {name: h for h, name in enumerate(vocabulary.hypotheses)}
        entries = [
            (index[name], k, belief / max(1, sum(rule.then.values())))
            for k, rule in enumerate(rules.rules)
            for name, belief in rule.then.items()
        ]
        outcome, rule, belief = map(np.array, zip(*entries, strict=True))
        return cls.of((len(index), len(rules.rules)), outcome, rule, belief, utilities(vocabulary, rules)[outcome])

    @classmethod
    def of_cases(cls, utilities: Floats, outcomes: Floats, is_numeric: bool) -> Self:
        """Give each case all its belief in its class, or share it between the two grades around its number."""
        shape, rule = (len(utilities), len(outcomes)), np.arange(len(outcomes))
        if not is_numeric:
            return cls.of(shape, outcomes.astype(np.intp), rule, np.ones(len(rule)), outcomes)
        rising = utilities.argsort()
        share, lower = np.modf(np.interp(outcomes, utilities[rising], range(len(rising))))
        grades = rising.take(np.append(lower, lower + 1).astype(np.intp), mode="clip")
        return cls.of(shape, grades, np.tile(rule, 2), np.append(1 - share, share), np.tile(outcomes, 2))

    @cached
    def assigned(self) -> Floats:  # (K,)
        return np.minimum(np.bincount(self.rule, self.belief, self.shape[1]), 1.0)

    @cached
    def is_complete(self) -> bool:
        return bool(self.assigned.min() > 1 - 1e-9)

    def without(self, outcomes: tuple[int, ...]) -> tuple[Self, Floats]:
        """Strike out some outcomes. Each rule keeps the share of its weight that lay elsewhere, (K,)."""
        struck = np.isin(self.outcome, outcomes)
        kept = (1 - np.bincount(self.rule, self.belief * struck, self.shape[1])).clip(0).round(12)
        return replace(self, belief=self.belief * ~struck / np.maximum(kept, 1e-12)[self.rule]), kept

    def average(self, weights: Floats) -> Floats:
        """Σₖ wₖβₙₖ: (H,)."""
        return np.asarray(np.bincount(self.outcome, weights[self.rule] * self.belief, self.shape[0]), dtype=float)

    def reason(self, weights: Floats) -> tuple[Floats, float]:
        """Combine by ER, for weights that sum to 1: the (H,) beliefs, and what is left unassigned.

        With rₖ = 1 − wₖΣₙβₙₖ, Pₙ = Π(rₖ + wₖβₙₖ), R = Πrₖ and W = Π(1 − wₖ), βₙ ∝ Pₙ − R and the rest ∝ R − W.
        All is divided by R here, so that only the entries are read and a tiny belief isn't lost in rounding.
        """
        almost_one = 1 + 1e-13  # keeps r above 0 when one rule has all the weight
        rest = almost_one - (weights if self.is_complete else weights * self.assigned)
        gains = np.log1p((weights / rest).take(self.rule) * self.belief)
        beliefs = np.expm1(np.bincount(self.outcome, gains, self.shape[0]))
        unassigned = 0.0 if self.is_complete else -np.expm1(np.log((almost_one - weights) / rest).sum())
        total = np.add.reduce(beliefs) + unassigned
        return beliefs / total, float(unassigned / total)

    def estimate(self, grades: Floats, beliefs: Floats, weights: Floats, margin: float) -> Estimate:
        """Take Σ uₙβₙ. Unassigned belief may lie with any grade, and the rules' disagreement widens that interval."""
        lowest, highest, assigned = grades.min(), grades.max(), beliefs.sum()
        low, high = grades @ beliefs + (1 - assigned) * np.array([lowest, highest])
        shares = weights[self.rule] * self.belief
        variance = shares @ (self.number - grades @ beliefs / assigned) ** 2 / shares.sum()
        spread = SPREAD * np.sqrt(assigned * variance + margin**2)
        return Estimate(float(low + high) / 2, float(max(low - spread, lowest)), float(min(high + spread, highest)))


def utilities(vocabulary: Vocabulary, knowledge: Matched) -> Floats:  # (H,)
    return np.array([knowledge.utilities.get(key, 0.0) for key in vocabulary.hypotheses])
