"""How strongly each rule fires, as a logarithm: its matching degrees S, and the ways to combine them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.mixture.scales import Scales, between
from engine.protocol import Floats, Mask
from kb.knowledge import Activation


@dataclass(frozen=True)
class Conditions:
    """A classic condition matches by the answer's degree in its states, and an extended one by 1 − d/√2.

    Either mismatch, 1 − S, can be read between two rows of one table, since for an answer at j + t
    d²/2 = (1 − t)·(d²/2 at state j) + t·(d²/2 at state j + 1) − t(1 − t).
    """

    table: Floats  # (S, K) 1 − S at each state, squared if the condition is extended; 0 if there is none
    extended: Mask | None  # (Q, K), or None where all are

    @classmethod
    def of(cls, scales: Scales, degrees: Floats, extended: Mask | None = None) -> Self:
        """Take each condition's degree at each state, (S, K)."""
        squared = np.clip((1 + scales.totals(degrees**2)) / 2 - degrees, 0, 1)
        if extended is None or extended.all():
            return cls(squared, None)
        return cls(np.where(extended[scales.question], squared, 1 - degrees), extended)

    @classmethod
    def of_cases(cls, scales: Scales, positions: Floats) -> Self:
        """Make each case an extended rule. A gap stands for the column's usual answers."""
        degrees = scales.distributions(positions)
        return cls.of(scales, np.where(np.isnan(positions).T[scales.question], scales.usual(degrees), degrees))

    def logs(
        self, questions: Sequence[int], positions: Sequence[float] | Floats, strengths: Sequence[float], error: float
    ) -> Floats:
        """Give log S for A answers: (A, K). One of strength w matches as 1 − w + w·S, and a slip is possible too."""
        read, share = between(self.table, positions)
        mismatch = read - (share - share * share)
        np.sqrt(np.abs(mismatch, out=mismatch), out=mismatch)
        if self.extended is not None:
            mismatch = np.where(self.extended.take(questions, axis=0), mismatch, read)
        mismatch *= error - 1 if min(strengths) == 1 else (error - 1) * np.array(strengths)[:, None]
        mismatch += 1
        return np.asarray(np.log(mismatch, out=mismatch))


def activate(logs: Floats, activation: Activation) -> Floats:
    """Combine log S along the first axis. A log of 0 is −∞, so call this with NumPy's warnings about that off."""
    if activation == "product":
        return np.asarray(np.add.reduce(logs))
    if activation == "disjunctive":
        return np.asarray(np.log(np.exp(logs).sum(axis=0)))
    least = logs.min(axis=0)
    if activation == "minimum":
        return np.asarray(least)
    # m^(1 / Π of the others) underflows from about 16 attributes, but its logarithm doesn't.
    others = np.maximum(logs.sum(axis=0) - least, -600)
    return np.asarray(np.where(np.isneginf(least), least, least * np.exp(-others)))
