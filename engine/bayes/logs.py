"""Probabilities as logarithms."""

import numpy as np
from scipy import sparse

from engine.bayes.links import Links
from engine.protocol import Floats, Ints

# Stands for log 0. Being finite, it survives sums and sparse products without making a NaN.
NEVER = -1e6
OUT = NEVER / 2  # below this, a hypothesis is ruled out


def log(p: Floats) -> Floats:
    return np.asarray(np.log(p, out=np.full(np.shape(p), NEVER), where=p > 0))


def shares(logs: Floats) -> Floats:
    """Normalise to a sum of 1, or to all zeros when everything is ruled out."""
    top = logs.max()
    if top < OUT:
        return np.zeros_like(logs)
    weights: Floats = np.exp(logs - top)
    return weights / float(weights.sum())


def mix(before: Floats, after: Floats, strength: float) -> Floats:
    """PROSPECTOR's graded answer, (1 − w)·before + w·after."""
    return np.asarray(np.logaddexp(before + np.log(1 - strength), after + np.log(strength)))


class Shifts:
    """What each state adds to each hypothesis's logarithm: a sparse (S, H) table."""

    def __init__(self, links: Links, entries: Floats) -> None:
        self.entries = entries  # (E,)
        shape = len(links.background), len(links.priors)
        table = sparse.csr_array((entries, (links.entry_state, links.entry_hypothesis)), shape)
        self._bounds = table.indptr.tolist()
        self._hypotheses, self._shifts = table.indices.astype(np.intp), table.data
        self._by_hypothesis = table.T.tocsr()

    def of(self, state: int) -> tuple[Ints, Floats]:
        """List the hypotheses that a state moves, and by how much."""
        span = slice(self._bounds[state], self._bounds[state + 1])
        return self._hypotheses[span], self._shifts[span]

    def added(self, logs: Floats, state: int) -> Floats:
        hypotheses, shifts = self.of(state)
        logs = logs.copy()
        logs[hypotheses] += shifts
        return logs

    def total(self, chosen: Floats) -> Floats:
        """Sum the shifts of each column's chosen states: (S, D) to (H, D)."""
        return np.asarray(self._by_hypothesis @ chosen)
