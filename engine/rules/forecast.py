"""The price of a question, with rules or cases as the scenarios of what may be answered."""

import numpy as np
from scipy import sparse
from scipy.special import entr

from engine.protocol import Floats, Ints
from engine.rules.reasoning import Conclusions

CURIOSITY = 0.05
NEGLIGIBLE = 1e-7  # a row this light is left out


class Forecast:
    """The answers that each row expects, at some points of every question's scale."""

    def __init__(self, chances: Floats, starts: Ints) -> None:
        """Take (P, K) chances, which sum to 1 over a question's points, or to 0 where the row has no answer."""
        self._chances, self._starts = np.ascontiguousarray(chances.T), starts
        self.size = chances.size
        self._entropies = np.add.reduceat(entr(self._chances), starts, axis=1)  # (K, Q)

    def information(self, conclusions: Conclusions, weights: Floats) -> Floats:
        """Price each question by the mutual information, in bits, of joint[outcome, answer] = Σₖ wₖ·βₖ·αₖ.

        Two answers may tell together what neither tells alone. So while the outcome is in doubt, a little is added
        for what a question tells about the rows themselves.
        """
        mass = weights[conclusions.rule] * conclusions.belief
        live = np.flatnonzero(mass > NEGLIGIBLE)
        if not len(live):
            return np.zeros(len(self._starts))
        bounds = np.flatnonzero(np.diff(conclusions.outcome[live], prepend=-1, append=-1))
        by_outcome = sparse.csr_array((mass[live], conclusions.rule[live], bounds), (len(bounds) - 1, len(weights)))
        joint = by_outcome @ self._chances  # (live outcomes, P)
        answered = np.add.reduceat(joint, self._starts, axis=1)  # (live outcomes, Q)
        entropy = np.add.reduceat(entr(joint.sum(axis=0)), self._starts) - entr(answered.sum(axis=0))
        given_outcome = np.add.reduceat(entr(joint).sum(axis=0), self._starts) - entr(answered).sum(axis=0)
        given_row = np.bincount(conclusions.rule, mass, len(weights)) @ self._entropies
        doubt = min(entr(np.add.reduceat(mass[live], bounds[:-1]) / mass.sum()).sum() / np.log(2), 1)
        nats = entropy - given_outcome + CURIOSITY * doubt * (entropy - given_row)
        return np.asarray(np.maximum(nats, 0) / np.log(2))
