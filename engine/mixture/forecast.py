"""Which answers are likely to come, with rules or cases as the scenarios."""

import numpy as np
from scipy import sparse

from engine.logarithms import surprise
from engine.mixture.conclusions import Conclusions
from engine.protocol import Floats
from engine.states import States

CURIOSITY = 0.05
NEGLIGIBLE = 1e-7  # a row this light is left out


class Expectations:
    """The answers that each row expects."""

    def __init__(self, states: States, chances: Floats) -> None:
        """Take (S, K) chances, which sum to 1 over a question's states, or to 0 where the row has no answer."""
        self._states, self._chances = states, np.ascontiguousarray(chances.T)
        self.size = chances.size
        self._entropies = np.ascontiguousarray(states.entropy(chances).T)  # (K, Q)

    def information(self, conclusions: Conclusions, weights: Floats) -> Floats:
        """Price each question by the mutual information, in bits, of joint[outcome, answer] = Σₖ wₖ·βₖ·αₖ.

        Two answers may tell together what neither tells alone. So while the outcome is in doubt, a little is added
        for what a question tells about the rows themselves.
        """
        states, mass = self._states, weights[conclusions.rule] * conclusions.belief
        live = np.flatnonzero(mass > NEGLIGIBLE)
        if not len(live):
            return np.zeros(len(states.counts))
        bounds = np.flatnonzero(np.diff(conclusions.outcome[live], prepend=-1, append=-1))
        by_outcome = sparse.csr_array((mass[live], conclusions.rule[live], bounds), (len(bounds) - 1, len(weights)))
        joint = (by_outcome @ self._chances).T  # (S, live outcomes)
        answered = states.sums(joint)  # (Q, live outcomes)
        entropy = states.entropy(joint.sum(axis=1)) - surprise(answered.sum(axis=1))
        given_outcome = states.sums(surprise(joint).sum(axis=1)) - surprise(answered).sum(axis=1)
        given_row = np.bincount(conclusions.rule, mass, len(weights)) @ self._entropies
        doubt = min(surprise(np.add.reduceat(mass[live], bounds[:-1]) / mass.sum()).sum(), 1)
        return np.asarray(np.maximum(entropy - given_outcome + CURIOSITY * doubt * (entropy - given_row), 0))
