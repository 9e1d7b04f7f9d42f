"""The `exclusive` model of cases: each is a scenario, and a hypothesis's probability is the sum over its own."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp

from engine.cases.coded import Coded, class_counts
from engine.cases.model import CaseModel
from engine.logarithms import mix
from engine.mixture.conclusions import Conclusions
from engine.mixture.scales import Heard, between
from engine.protocol import Floats, Ints, Mask
from kb.knowledge import Cases

Reals = NDArray[np.floating]  # tuning works in single precision

SMOOTHING = 0.5  # each class is credited with this many cases that answer as the whole table does


class Scenarios(CaseModel):
    def prepare(self, coded: Coded) -> None:
        scales = self.scales
        own = scales.distributions(self.positions)
        counts = class_counts(own, coded.classes, len(self.grades)) + SMOOTHING * scales.usual(own)
        typical = (counts / scales.totals(counts))[:, coded.classes]
        known = self.known.T[scales.question]
        self._table = likelihood(self.cases, own, known, typical, scales.counts[scales.question, None])  # (S, K)

    def logs(self, questions: Sequence[int], positions: Sequence[float] | Floats) -> Floats:
        return np.log(between(self._table, positions)[0])

    def weigh(self, answers: tuple[Heard, ...]) -> Floats:
        logs, latest = self.log_priors, self.latest
        if latest and answers[: len(latest[0])] == latest[0]:  # an interview has gone on, so only the rest is new
            logs, answers = latest[1], answers[len(latest[0]) :]
        if not answers:
            return logs
        questions, positions, strengths = zip(*answers, strict=True)
        shifts = self.logs(questions, positions) * (self.cases.sharpness * self.powers.take(questions)[:, None])
        for shift, strength in zip(shifts, strengths, strict=True):
            after = logs + shift
            if strength == 1:
                logs = after
            elif after.max() > -np.inf:
                logs = mix(logs - logsumexp(logs), after - logsumexp(after), strength)
        return logs

    def conclude(self, conclusions: Conclusions, weights: Floats) -> tuple[Floats, float]:
        return self.humbled(conclusions, np.minimum(conclusions.average(weights), 1)), 0


def likelihood(cases: Cases, own: Reals, known: Mask, typical: Reals, states: Ints | int) -> Floats:
    """P(answer | scenario): the case's own answer, shrunk toward its class's, and then perhaps a slip."""
    chances = typical + (known * own.dtype.type(1 - cases.shrinkage)) * (own - typical)
    slip = cases.answer_error / (states - 1)
    return np.asarray(chances * (1 - cases.answer_error - slip) + slip)
