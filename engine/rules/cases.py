"""The two models of a KB of cases. In `rules` each case is an extended rule, and in `exclusive` a scenario."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import logsumexp

from engine.bayes.logs import mix
from engine.protocol import Floats, Ints, Mask, Plan
from engine.rules.activation import Conditions, activate
from engine.rules.forecast import Forecast
from engine.rules.mixture import Answers, Mixture
from engine.rules.reasoning import Conclusions
from engine.rules.scales import Cases, Heard, Scales, between
from kb.schema import KBFile

Reals = NDArray[np.floating]  # tuning works in single precision

SMOOTHING = 0.5  # each class is credited with this many cases that answer as the whole table does
POINTS = 8  # at which a numeric question is priced
SHRUG = 0.1  # the chance of "don't know" from a user whose like did answer
WORTH_ASKING = 0.035  # bits


class CaseModel(Mixture):
    def __init__(self, kb: KBFile) -> None:
        cases, scales = Cases.of(kb), Scales(kb.questions.values())
        super().__init__(kb, scales, Conclusions.of_cases(kb, cases.outcomes), case_priors(kb, cases.outcomes))
        self.positions = scales.positions(cases.cells)  # (K, Q)
        weights = np.array([question.weight for question in scales.questions])
        self.powers = weights / weights.max()  # (Q,)
        self.known = ~np.isnan(self.positions)  # (K, Q)
        self.used = (weights > 0) & self.known.any(axis=0)
        self._has_gaps = self.used & ~self.known.all(axis=0)
        self.prepare(cases)
        self._forecast = self._expect()
        self.size = self._forecast.size

    @abstractmethod
    def prepare(self, cases: Cases) -> None:
        """Make the table that `logs` reads."""

    @abstractmethod
    def logs(self, questions: Sequence[int], positions: Sequence[float] | Floats) -> Floats:
        """Tell how well each case fits each of some full answers, as a logarithm: (A, K)."""

    def draw(self, row: int, rng: np.random.Generator) -> Floats:
        return np.asarray(self.positions[row])

    def plan(self, belief: Answers, unasked: Mask, seed: int) -> Plan:
        conclusions, weights = belief.weights()
        if weights is None:
            return Plan(np.zeros(len(unasked)), True)
        prices = self._forecast.information(conclusions, weights)
        settled = self.kb.stop == "stable" and not (prices[unasked] >= WORTH_ASKING).any()
        skipped = self._has_gaps & ~unasked
        skipped[[heard[0] for heard in belief.heard]] = False
        return Plan(prices * self._answerable(weights, skipped) if skipped.any() else prices, settled)

    def humbled(self, conclusions: Conclusions, beliefs: Floats) -> Floats:
        """Allow for one unseen case that could be of any class, as Laplace did: a dozen cases can't make 99%."""
        if self.kb.estimate or not self.kb.tune:
            return beliefs
        usual = conclusions.average(self.priors)
        return beliefs + (usual / float(usual.sum()) - beliefs) / (len(self.priors) + 1)

    def _answerable(self, weights: Floats, skipped: Mask) -> Floats:
        """Gaps come together, so after "don't know" favour what the cases with the same gaps could answer: (Q,)."""
        alike = weights * SHRUG ** self.known[:, skipped].sum(axis=1).clip(max=100) + 1e-300
        return np.asarray((alike / alike.sum()) @ self.known / np.maximum(weights @ self.known, 1e-9))

    def _expect(self) -> Forecast:
        """Let each case expect the answers that fit it, with the powers that those will really be given."""
        points = [self._points(q) for q in range(len(self.used))]
        counts = np.array([len(some) for some in points])
        question, starts = np.repeat(np.arange(len(counts)), counts), counts.cumsum() - counts
        with np.errstate(divide="ignore"):
            logs = np.maximum(self.logs(question.tolist(), np.concatenate(points)), -1e3)
        # `uncertain` sharpens by itself as answers add up, so a low `sharpness` says nothing of what one answer tells.
        sharpness = max(self.kb.sharpness, 1) if self.kb.activation == "uncertain" else self.kb.sharpness
        logs *= sharpness * self.powers[question, None]
        chances = np.exp(logs - np.maximum.reduceat(logs, starts)[question])
        chances *= (self.known.T / np.add.reduceat(chances, starts))[question]
        return Forecast(chances, starts)

    def _points(self, q: int) -> Floats:
        if not (self.scales.questions[q].values and self.used[q]):
            return np.flatnonzero(self.scales.question == q).astype(float)
        column = self.positions[:, q]
        common = np.nanquantile(column, (np.arange(POINTS) + 0.5) / POINTS)
        return np.unique(np.array([np.nanmin(column), *common, np.nanmax(column)], dtype=float))


class CaseRules(CaseModel):
    def prepare(self, cases: Cases) -> None:
        self._conditions = Conditions.of_cases(self.scales, self.positions)

    def logs(self, questions: Sequence[int], positions: Sequence[float] | Floats) -> Floats:
        return self._conditions.logs(questions, positions, [1], self.kb.answer_error)

    def weigh(self, answers: tuple[Heard, ...]) -> Floats:
        if not answers:
            return self.log_priors
        questions, positions, strengths = zip(*answers, strict=True)
        logs = self._conditions.logs(questions, positions, strengths, self.kb.answer_error)
        logs *= self.powers.take(questions)[:, None]
        return self.kb.sharpness * activate(logs, self.kb.activation) + self.log_priors

    def conclude(self, conclusions: Conclusions, weights: Floats) -> tuple[Floats, float]:
        beliefs, unassigned = conclusions.reason(weights)
        return self.humbled(conclusions, beliefs), unassigned


class Scenarios(CaseModel):
    def prepare(self, cases: Cases) -> None:
        scales, classes = self.scales, cases.outcomes.astype(np.intp)
        own = scales.distributions(self.positions)
        counts = class_counts(own, classes, len(self.kb.hypotheses)) + SMOOTHING * scales.usual(own)
        typical = (counts / scales.totals(counts))[:, classes]
        known = self.known.T[scales.question]
        self._table = likelihood(self.kb, own, known, typical, scales.counts[scales.question, None])  # (S, K)

    def logs(self, questions: Sequence[int], positions: Sequence[float] | Floats) -> Floats:
        return np.log(between(self._table, positions)[0])

    def weigh(self, answers: tuple[Heard, ...]) -> Floats:
        logs = self.log_priors
        if not answers:
            return logs
        questions, positions, strengths = zip(*answers, strict=True)
        shifts = self.logs(questions, positions) * (self.kb.sharpness * self.powers.take(questions)[:, None])
        for shift, strength in zip(shifts, strengths, strict=True):
            after = logs + shift
            if strength == 1:
                logs = after
            elif after.max() > -np.inf:
                logs = mix(logs - logsumexp(logs), after - logsumexp(after), strength)
        return logs

    def conclude(self, conclusions: Conclusions, weights: Floats) -> tuple[Floats, float]:
        return self.humbled(conclusions, np.minimum(conclusions.average(weights), 1)), 0


def likelihood(kb: KBFile, own: Reals, known: Mask, typical: Reals, states: Ints | int) -> Floats:
    """P(answer | scenario): the case's own answer, shrunk toward its class's, and then perhaps a slip."""
    chances = typical + (known * own.dtype.type(1 - kb.shrinkage)) * (own - typical)
    slip = kb.answer_error / (states - 1)
    return np.asarray(chances * (1 - kb.answer_error - slip) + slip)


def class_counts(degrees: Floats, classes: Ints, count: int) -> Floats:
    """Sum (S, K) by class: (S, H)."""
    members = sparse.csr_array((np.ones(len(classes)), (classes, np.arange(len(classes)))), (count, len(classes)))
    return np.asarray(members @ degrees.T).T


def case_priors(kb: KBFile, outcomes: Floats) -> Floats:
    """Weigh all cases alike, or where the KB has priors, share each among its hypothesis's cases: (K,)."""
    if all(hypothesis.prior is None for hypothesis in kb.hypotheses.values()):
        return np.ones(len(outcomes))
    classes = outcomes.astype(np.intp)
    return np.asarray(np.array(kb.priors())[classes] / np.bincount(classes)[classes])
