"""The forecast: which answers are likely to come. It steers the interview and is never shown.

It treats the hypotheses as rivals and counts a graded answer as a full one. Its weights start from the square roots
of the priors, so that rare hypotheses get their turn. A last rival, "none of these", answers by the background.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from engine.bayes.links import Links
from engine.bayes.logs import Shifts, log
from engine.protocol import Case, Floats, Ints, Mask
from kb.schema import KBFile

COMPLETIONS = 40
FIRST_COMPLETIONS = 4  # most interviews are shown to be unsettled by these alone
_FLOOR = 1e-12  # a graded answer rules nothing out, so neither may the forecast


class Forecast:
    def __init__(self, links: Links, present: Floats, background: Floats, none_of_these: float) -> None:
        """Take P(state | hypothesis) for each entry, and for each state where there is no link."""
        self._links = links
        states = links.states
        present = _normalised(present, links.starts, links.entry_link)
        self._background = background = _normalised(background, states.starts, states.question)
        roots = np.sqrt(links.priors)
        self.start = log(np.append(roots / roots.sum(), none_of_these))  # (H + 1,)
        self.shifts = Shifts(links, np.log(present / background[links.entry_state]))

        entropy = np.add.reduceat(_surprise(present), links.starts)
        usual_entropy = np.add.reduceat(_surprise(background), states.starts)
        deviations = np.append(present - background[links.entry_state], entropy - usual_entropy[links.question])
        rows = np.append(links.entry_state, len(background) + links.question)
        columns = np.append(links.entry_hypothesis, links.hypothesis)
        # One product with the weights gives each state's chance and each question's expected entropy.
        self._usual = np.append(background, usual_entropy)  # (S + Q,)
        self._deviations = sparse.csr_array((deviations, (rows, columns)), (len(self._usual), len(self.start)))

        # Question q's chances fill the stretch from q to q + 1 of a cumulative sum, and link k's likewise.
        self._usual_cumulative, self._cumulative = background.cumsum()[:-1], present.cumsum()[:-1]
        self._link_counts = np.bincount(links.hypothesis, minlength=len(self.start))  # (H + 1,)
        self._link_ends = self._link_counts.cumsum()

    def information(self, weights: Floats) -> Floats:
        """Price each question by what it tells of the hypothesis, in bits: entropy(w·L) − w·entropy(L)."""
        expected = self._usual + self._deviations @ weights
        count = len(self._background)
        entropy = np.add.reduceat(_surprise(np.maximum(expected[:count], _FLOOR)), self._links.states.starts)
        return np.asarray(np.maximum(entropy - expected[count:], 0))

    def completions(self, weights: Floats, unasked: Mask, seed: int) -> Iterator[Floats]:
        """Draw ways in which the interview could go on, in batches of (S, D) that mark the states chosen."""
        rng = np.random.default_rng(seed)
        drawn = np.minimum(weights.cumsum().searchsorted(rng.random(COMPLETIONS)), len(weights) - 1)
        drawn = drawn[weights[drawn].argsort(kind="stable")]  # an outsider is the likeliest to upset the verdict
        for batch in (drawn[:FIRST_COMPLETIONS], drawn[FIRST_COMPLETIONS:]):
            chosen = np.zeros((len(self._background), len(batch)))
            chosen[self._answers(batch, rng)[unasked], np.arange(len(batch))] = 1
            yield chosen

    def simulate(self, kb: KBFile, rng: np.random.Generator, evenly: bool) -> Case:
        weights = (self._links.priors > 0).astype(float) if evenly else self._links.priors
        drawn = rng.choice(len(weights), 1, p=weights / weights.sum())
        values = map(self._links.states.value, self._answers(drawn, rng)[:, 0])
        return Case(dict(zip(kb.questions, values, strict=True)), list(kb.hypotheses)[drawn[0]])

    def _answers(self, hypotheses: Ints, rng: np.random.Generator) -> Ints:
        """Draw a state of every question under each of D hypotheses: (Q, D)."""
        questions = len(self._links.states.counts)
        luck = rng.random((questions, len(hypotheses)))
        states = self._usual_cumulative.searchsorted(luck + np.arange(questions)[:, None])
        counts = self._link_counts[hypotheses]
        column = np.arange(len(hypotheses)).repeat(counts)
        link = np.arange(len(column)) + (self._link_ends[hypotheses] - counts.cumsum())[column]
        question = self._links.question[link]
        states[question, column] = self._links.entry_state[self._cumulative.searchsorted(link + luck[question, column])]
        return states


def _normalised(chances: Floats, starts: Ints, group: Ints) -> Floats:
    chances = np.maximum(chances, _FLOOR)
    return np.asarray(chances / np.add.reduceat(chances, starts)[group])


def _surprise(p: Floats) -> Floats:
    return -p * np.log2(p)
