"""A KB's links as flat arrays, so that time and memory follow the file and not hypotheses × answers.

A *link* joins a hypothesis to a question. Its *entries* cut that question's states into runs of equal probability:
a range has one run below it, one inside and one above. Where a question has few states, each is a run of its own.
Shapes: H hypotheses, Q questions, S states, K links, E entries.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from engine.caching import cached
from engine.protocol import Floats, Ints, Mask
from engine.states import States

SMALLEST_ABSENT = 0.001  # taken literally, a p⁻ of 0 would let one yes settle a hypothesis whatever follows
EVERY = slice(None)


@dataclass(frozen=True)
class Links:
    """Links are in the order of their hypotheses, and a link's entries in the order of their states."""

    states: States
    priors: Floats  # (H,)
    background: Floats  # (S,) P(state) under a hypothesis with no link to its question
    hypothesis: Ints  # (K,)
    question: Ints  # (K,)
    entry_link: Ints  # (E,)
    entry_state: Ints  # (E,) the first of its run
    width: Ints  # (E,) the states in its run
    present: Floats  # (E,) P(state | hypothesis)
    stated_absent: Floats  # (E,) P(state | not the hypothesis), NaN where the KB leaves it out

    @cached
    def starts(self) -> Ints:  # (K,) each link's first entry
        return np.flatnonzero(np.diff(self.entry_link, prepend=-1))

    @cached
    def entry_hypothesis(self) -> Ints:  # (E,)
        return self.hypothesis[self.entry_link]

    @cached
    def used(self) -> Mask:  # (Q,)
        return np.bincount(self.question, minlength=len(self.states.counts)) > 0

    @cached
    def has_runs(self) -> Mask:  # (Q,) with an entry of several states
        return self.by_question(self.highest(self.width > 1)) > 0

    @cached
    def _by_first_state(self) -> tuple[Ints, list[int]]:
        order = self.entry_state.argsort(kind="stable")
        return order, self.entry_state[order].searchsorted(np.arange(len(self.states) + 1)).tolist()

    def at(self, state: int) -> Ints:
        """List the entries that hold a state: one for each link to its question."""
        order, bounds = self._by_first_state
        question = self.states.question[state]
        if not self.has_runs[question]:
            return order[bounds[state] : bounds[state + 1]]
        begun = order[bounds[self.states.starts[question]] : bounds[state + 1]]
        return np.asarray(begun[self.entry_state[begun] + self.width[begun] > state])

    def column(self, state: int, values: Floats, unlinked: float, rows: int) -> Floats:
        """Spread a state's share of some (E,) values over the hypotheses, and any further rows: (rows,)."""
        entries, column = self.at(state), np.full(rows, unlinked)
        column[self.entry_hypothesis[entries]] = values[entries]
        return column

    def of_hypotheses(self, hypotheses: Ints) -> tuple[Ints, Ints]:
        """List the links of some hypotheses, and for each the place of its hypothesis among those."""
        first, counts = self._first_link[hypotheses], self._link_counts[hypotheses]
        place, listed_before = np.arange(len(hypotheses)).repeat(counts), counts.cumsum() - counts
        return (first - listed_before)[place] + np.arange(len(place)), place

    @cached
    def _link_counts(self) -> Ints:  # (H + 1,) the last is for a rival with no link
        return np.bincount(self.hypothesis, minlength=len(self.priors) + 1)

    @cached
    def _first_link(self) -> Ints:  # (H + 1,)
        return np.asarray(self._link_counts.cumsum() - self._link_counts)

    def absent(self, entries: Ints | slice = EVERY, state: int | None = None) -> Floats:
        """P(state | not the hypothesis): as stated, or else as the other hypotheses imply."""
        stated = self.stated_absent[entries]
        return _kept_open(np.where(np.isnan(stated), self.implied_absent(entries, state), stated))

    def implied_absent(self, entries: Ints | slice = EVERY, state: int | None = None) -> Floats:
        """Take the prior-weighted mean of the other hypotheses' p⁺: at one state, or at its lowest in each run."""
        owners, states = self.entry_hypothesis[entries], self.entry_state[entries]
        mean = self.background[states] - self.present[entries]  # worked on in place, as E may be millions
        mean *= self.priors[owners]
        mean += self.lowest_in_run(self._excess)[entries] if state is None else self._excess[state]
        mean /= np.maximum(self.priors.sum() - self.priors, 1e-300)[owners]
        mean += self.background[states]
        return np.asarray(mean.clip(0, 1, out=mean))

    @cached
    def _excess(self) -> Floats:  # (S,) Σ_H prior·(p⁺ − background)
        return self.by_state(self.priors[self.entry_hypothesis] * (self.present - self.background[self.entry_state]))

    @cached
    def static_prices(self) -> Floats:
        """Σ_H |p⁺ − p⁻|: (Q,). An implied p⁻ varies within a run, so both its ends there are tried."""
        prior = self.priors[self.entry_hypothesis]
        rise = -self.lowest_in_run(-self._excess) - self.lowest_in_run(self._excess)  # (E,)
        lowest = self.absent()
        risen = _kept_open(self.implied_absent() + rise / np.maximum(self.priors.sum() - prior, 1e-300))
        highest = np.where(rise > 0, risen, lowest)
        ends = np.where(np.isnan(self.stated_absent), [lowest, highest], self.stated_absent)  # (2, E)
        return self.by_question(self.highest(abs(self.present - ends).max(axis=0)))

    def slipped(self, chances: Floats, states: Ints | slice, error: float) -> Floats:
        """Mix in the chance that the user gives one of the question's other answers by mistake."""
        if not error:
            return chances
        others = self.states.counts[self.states.question[states]] - 1
        return np.asarray((1 - error) * chances + error * (1 - chances) / others, dtype=float)

    def highest(self, entries: Floats | Mask) -> Floats:
        """Take each link's highest entry: (E,) to (K,)."""
        return np.maximum.reduceat(entries, self.starts, dtype=float)

    def lowest_in_run(self, values: Floats) -> Floats:
        """Take the lowest value among each entry's states: (S,) to (E,).

        Any run is covered by two spans of a power of two, one from each end. Each pass doubles that span.
        """
        first, lowest, span = self.entry_state, values[self.entry_state], 2
        while len(long := np.flatnonzero(self.width >= span)):
            values = np.minimum(values[: -span // 2], values[span // 2 :])  # now the lowest of `span` states onward
            lowest[long] = np.minimum(values[first[long]], values[first[long] + self.width[long] - span])
            span *= 2
        return lowest

    def by_state(self, values: Floats | Mask) -> Floats:
        """Sum (E,) to (S,). A run begins to count at its first state, and stops after its last."""
        size = len(self.states)
        if not self.has_runs.any():
            return np.asarray(np.bincount(self.entry_state, values, size), dtype=float)
        sums, in_runs = np.bincount(self.entry_state, values * (self.width == 1), size), values * (self.width > 1)
        stopping = np.bincount(self.entry_state + self.width, in_runs, size + 1)[:size]
        return np.asarray(sums + (np.bincount(self.entry_state, in_runs, size) - stopping).cumsum())

    def by_question(self, values: Floats) -> Floats:
        """Sum (K,) to (Q,)."""
        return np.asarray(np.bincount(self.question, values, len(self.states.counts)), dtype=float)

    def by_hypothesis(self, values: Floats | Mask) -> Floats:
        """Sum (K,) to (H,)."""
        return np.asarray(np.bincount(self.hypothesis, values, len(self.priors)), dtype=float)


def _kept_open(absent: Floats) -> Floats:
    return np.where(absent <= 1e-12, SMALLEST_ABSENT, np.where(absent >= 1 - 1e-12, 1 - SMALLEST_ABSENT, absent))


def sparse_matrix(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    """Use 32-bit indices, since a product's time goes into reading the matrix."""
    return sparse.csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape)


class Table:
    """Some value of each entry as an (S, H) matrix, which is 0 where there is no link.

    A run is kept as a step up at its first state and a step down after its last, so a running sum fills it in.
    """

    def __init__(self, links: Links, entries: Floats) -> None:
        self.entries, self._links = entries, links  # (E,)
        self.has_runs = bool(links.has_runs.any())

    def by_state(self, weights: Floats) -> Floats:
        """Sum over the hypotheses, each with its weight: (H, …) to (S, …)."""
        single, steps = self._upright
        sums: Floats = single @ weights
        return sums + (steps @ weights).cumsum(axis=0) if self.has_runs else sums

    def by_hypothesis(self, marks: Floats) -> Floats:
        """Sum over the states that each of D columns marks: (S, D) to (H, D)."""
        single, steps = self._turned
        sums: Floats = single @ marks
        return sums + steps @ marks[::-1].cumsum(axis=0)[::-1] if self.has_runs else sums

    @cached
    def _upright(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        return self._matrices()

    @cached
    def _turned(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        single, steps = self._matrices()
        return single.T.tocsr(), steps.T.tocsr()

    def _matrices(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Make the single entries' matrix and that of the steps. Most tables are read one way only, or never."""
        links, entries = self._links, self.entries
        shape, is_run = (len(links.states), len(links.priors)), links.width > 1

        def matrix(states: Ints, among: Mask) -> sparse.csr_array:
            kept = among & (entries != 0)
            return sparse_matrix(entries[kept], states[kept], links.entry_hypothesis[kept], shape)

        single, up = matrix(links.entry_state, ~is_run), matrix(links.entry_state, is_run)
        after = links.entry_state + links.width
        return single, up - matrix(after, is_run & (after < shape[0]))
