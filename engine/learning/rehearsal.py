"""Leave-one-out scoring: each of P probe cases is judged from K reference cases, its own twins left out.

A setting's effect is a (Q, P, K) array of how well each reference fits each of each probe's answers, as a logarithm.
The samples are cut to keep that array one size, so tuning takes no longer on a huge table than on a middling one.
"""

from math import isqrt

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine.cases.coded import Coded, class_counts
from engine.cases.scenarios import SMOOTHING, likelihood
from engine.learning.sampling import thinned, twin_groups
from engine.mixture.scales import Scales, between
from engine.protocol import Floats
from engine.rules.activation import Conditions
from kb.knowledge import Dataset

Singles = NDArray[np.float32]

CELLS = 10_000_000
MOST_PROBES = 700
MOST_REFERENCES = 2_000
MOST_ANSWERS = 70  # of a probe: no interview is longer, and with hundreds any setting would look perfect
NO_FIT = -60.0  # stands for log 0, and keeps single precision clear of its slow, denormal numbers
LEAST_BELIEF = 1e-4  # bounds the loss from one mislabelled case


class Rehearsal:
    def __init__(self, data: Dataset, coded: Coded) -> None:
        self.coded, (count, width) = coded, coded.cells.shape
        priors = coded.priors(data.vocabulary, data.cases)
        rng = np.random.default_rng(1)
        by_prior = (rng.exponential(size=count) / (priors + 1e-30)).argsort()
        self.probes = by_prior[: min(MOST_PROBES, isqrt(CELLS // width))]
        self.references = thinned(data, coded, min(MOST_REFERENCES, CELLS // width // len(self.probes)))
        self._unheard = rng.random((width, len(self.probes))) > MOST_ANSWERS / width  # (Q, P)
        self._groups = groups = twin_groups(coded.cells)
        self._distinct = len(np.unique(groups[self.probes]))

        self._is_numeric = data.vocabulary.estimate is not None
        outcomes, truth = coded.outcomes[self.references], coded.outcomes[self.probes, None]
        if self._is_numeric:
            self._unit = float(coded.outcomes.std()) or 1.0
            self._targets = ((outcomes - truth) / self._unit).astype(np.float32)  # (P, K) errors
            priors = priors[self.references]
        else:
            self._targets = (outcomes == truth).astype(np.float32)  # (P, K) hits
            classes = outcomes.astype(np.intp)
            priors = np.bincount(coded.classes, priors)[classes] / np.bincount(classes)[classes]
        twins = groups[self.probes, None] == groups[self.references]
        self._start = np.where(twins, -1e30, np.log(priors + 1e-30)).astype(np.float32)  # (P, K)

    def fits(self, data: Dataset) -> Singles:
        """Work out the (Q, P, K) array for a dataset's settings. An unknown answer fits everything."""
        scales = Scales(data.questions.values())
        fits = np.zeros((len(scales.counts), *self._start.shape), dtype=np.float32)
        with np.errstate(divide="ignore"):
            (self._fill_rules if data.cases.model == "rules" else self._fill_scenarios)(data, scales, fits)
        fits[self._unheard] = 0
        return np.maximum(fits, NO_FIT, out=fits)

    def predict(self, logs: Singles) -> tuple[Singles, Floats]:
        """Give the references' (P, K) weights, and each probe's belief in its true class, or its error."""
        weights = logs + self._start
        weights -= weights.max(axis=1, keepdims=True)
        np.exp(np.maximum(weights, NO_FIT / 2, out=weights), out=weights)
        weights /= weights.sum(axis=1, keepdims=True)
        return weights, np.einsum("pk,pk->p", weights, self._targets).astype(float)

    def loss(self, logs: Singles) -> float:
        return self._loss(self.predict(logs)[1])[0]

    def mean_error(self, logs: Singles) -> float:
        return float(np.abs(self.predict(logs)[1]).mean() * self._unit)

    def loss_and_slope(self, logs: Singles) -> tuple[float, Singles]:
        """Give the loss, and its derivative by each of the (P, K) logs."""
        weights, results = self.predict(logs)
        loss, slopes = self._loss(results)
        weights *= self._targets - results[:, None].astype(np.float32)
        weights *= slopes[:, None].astype(np.float32)
        return loss, weights

    def _loss(self, results: Floats) -> tuple[float, Floats]:
        """Give the negative log likelihood of the distinct probes, and its derivative by each result."""
        share = self._distinct / len(results)
        if not self._is_numeric:
            return float(-np.log(results + LEAST_BELIEF).sum() * share), -share / (results + LEAST_BELIEF)
        sizes = np.hypot(results, 0.01)  # absolute errors, rounded off at 0
        return float(self._distinct * np.log(sizes.mean())), share * results / sizes / sizes.mean()

    def _fill_rules(self, data: Dataset, scales: Scales, fits: Singles) -> None:
        conditions = Conditions.of_cases(scales, scales.positions(self.coded.cells[self.references]))
        for q, column in enumerate(scales.positions(self.coded.cells[self.probes]).T):
            known = ~np.isnan(column)
            positions, back = np.unique(column[known], return_inverse=True)
            logs = conditions.logs([q] * len(positions), positions, [1], data.cases.answer_error)
            fits[q, known] = logs.astype(np.float32)[back]

    def _fill_scenarios(self, data: Dataset, scales: Scales, fits: Singles) -> None:
        """Take a probe and its twins out of the class counts too, or a small class would always know its own."""
        positions, classes = scales.positions(self.coded.cells), self.coded.classes
        degrees = scales.distributions(positions)
        counts = class_counts(degrees, classes, len(data.hypotheses)) + SMOOTHING * scales.usual(degrees)  # (S, H)
        totals, own = scales.totals(counts), degrees[:, self.references]
        members = sparse.csr_array((np.ones(len(classes)), (self._groups, classes)), (len(classes), counts.shape[1]))
        twins = members[self._groups[self.probes]].toarray()  # (P, H)
        for q, column in enumerate(positions[self.probes].T):
            known = ~np.isnan(column)
            counted, share = between(counts, column[known])
            overlap = share**2 + (1 - share) ** 2  # of an answer with itself
            typical = (counted - twins[known] * overlap) / (totals[scales.starts[q]] - twins[known])
            points, back = np.unique(column[known], return_inverse=True)
            chances = likelihood(
                data.cases,
                between(own, points)[0].astype(np.float32)[back],
                ~np.isnan(positions[self.references, q]),
                typical.astype(np.float32).take(classes[self.references], axis=1),
                int(scales.counts[q]),
            )
            fits[q, known] = np.log(chances)
