"""What the two models of cases share: the forecast, and the treatment of gaps."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from engine.cases.coded import Coded
from engine.mixture.conclusions import Conclusions, utilities
from engine.mixture.forecast import Expectations
from engine.mixture.model import Answers, Mixture
from engine.mixture.scales import Scales
from engine.protocol import Floats, Forecast, Mask
from engine.states import States
from kb.knowledge import Cases
from kb.vocabulary import Vocabulary

POINTS = 8  # at which a numeric question is priced
SHRUG = 0.1  # the chance of "don't know" from a user whose like did answer
WORTH_ASKING = 0.035  # bits


class CaseModel(Mixture):
    def __init__(self, vocabulary: Vocabulary, cases: Cases) -> None:
        coded, scales = Coded.of(vocabulary, cases), Scales(vocabulary.questions.values())
        conclusions = Conclusions.of_cases(utilities(vocabulary, cases), coded.outcomes, bool(vocabulary.estimate))
        super().__init__(vocabulary, cases, scales, conclusions, coded.priors(vocabulary, cases))
        self.cases, self.coded = cases, coded
        self.positions = scales.positions(coded.cells)  # (K, Q)
        weights = np.array([cases.weight(key) for key in vocabulary.questions])
        self.powers = weights / weights.max()  # (Q,)
        self.known = ~np.isnan(self.positions)  # (K, Q)
        self.used = (weights > 0) & self.known.any(axis=0)
        self._has_gaps = self.used & ~self.known.all(axis=0)
        self.prepare(coded)
        self._expectations = self._expect()
        self.size = self._expectations.size

    @abstractmethod
    def prepare(self, coded: Coded) -> None:
        """Make the table that `logs` reads."""

    @abstractmethod
    def logs(self, questions: Sequence[int], positions: Sequence[float] | Floats) -> Floats:
        """Tell how well each case fits each of some full answers, as a logarithm: (A, K)."""

    def draw(self, row: int, rng: np.random.Generator) -> Floats:
        return np.asarray(self.positions[row])

    def forecast(
        self, belief: Answers, conclusions: Conclusions, weights: Floats, unasked: Mask, seed: int
    ) -> Forecast:
        information = self._expectations.information(conclusions, weights)
        skipped = self._has_gaps & ~unasked
        skipped[[heard[0] for heard in belief.heard]] = False
        return Forecast(
            information * self._answerable(weights, skipped) if skipped.any() else information,
            is_stable=lambda: not (information[unasked] >= WORTH_ASKING).any(),
        )

    def humbled(self, conclusions: Conclusions, beliefs: Floats) -> Floats:
        """Allow for one unseen case that could be of any class, as Laplace did: a dozen cases can't make 99%."""
        if self.vocabulary.estimate or not self.cases.tune:
            return beliefs
        usual = conclusions.average(self.priors)
        return beliefs + (usual / float(usual.sum()) - beliefs) / (len(self.priors) + 1)

    def _answerable(self, weights: Floats, skipped: Mask) -> Floats:
        """Gaps come together, so after "don't know" favour what the cases with the same gaps could answer: (Q,)."""
        alike = weights * SHRUG ** self.known[:, skipped].sum(axis=1).clip(max=100) + 1e-300
        return np.asarray((alike / alike.sum()) @ self.known / np.maximum(weights @ self.known, 1e-9))

    def _expect(self) -> Expectations:
        """Let each case expect the answers that fit it, with the powers that those will really be given."""
        positions = [self._points(q) for q in range(len(self.used))]
        points = States(some.tolist() for some in positions)
        with np.errstate(divide="ignore"):
            logs = np.maximum(self.logs(points.question.tolist(), np.concatenate(positions)), -1e3)
        # `uncertain` sharpens by itself as answers add up, so a low `sharpness` says nothing of what one answer tells.
        sharpness = max(self.cases.sharpness, 1) if self.cases.activation == "uncertain" else self.cases.sharpness
        logs *= sharpness * self.powers[points.question, None]
        chances = np.exp(logs - np.maximum.reduceat(logs, points.starts)[points.question])
        chances *= (self.known.T / points.sums(chances))[points.question]
        return Expectations(points, chances)

    def _points(self, q: int) -> Floats:
        if not (self.scales.questions[q].values and self.used[q]):
            return np.flatnonzero(self.scales.question == q).astype(float)
        column = self.positions[:, q]
        common = np.nanquantile(column, (np.arange(POINTS) + 0.5) / POINTS)
        return np.unique(np.array([np.nanmin(column), *common, np.nanmax(column)], dtype=float))
