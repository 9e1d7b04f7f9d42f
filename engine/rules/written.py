"""The `rules` model for rules that someone wrote."""

from collections.abc import Sequence

import numpy as np

from engine.mixture.conclusions import Conclusions
from engine.mixture.forecast import Expectations
from engine.mixture.model import Answers, Mixture
from engine.mixture.scales import Heard, Scales
from engine.protocol import COMPLETIONS, Floats, Forecast, Mask, Ranking
from engine.rules.activation import Conditions, activate
from kb.knowledge import Rules
from kb.rules import degrees
from kb.vocabulary import Vocabulary

CHECKING = 1e-3  # the price of a question that tells no outcomes apart, but could still stop a rule from firing
SAME_ESTIMATE = 0.02  # of the span of the utilities
SAME_UNASSIGNED = 0.1
FAINT = 0.1  # a matching degree


class WrittenRules(Mixture):
    def __init__(self, vocabulary: Vocabulary, knowledge: Rules) -> None:
        questions, rules, self._knowledge = vocabulary.questions, knowledge.rules, knowledge
        scales, conclusions = Scales(questions.values()), Conclusions.of_rules(vocabulary, knowledge)
        super().__init__(vocabulary, knowledge, scales, conclusions, np.array([rule.weight for rule in rules]))
        index = {key: q for q, key in enumerate(questions)}
        fits = np.ones((len(scales), len(rules)))  # (S, K)
        weights = np.zeros((len(index), len(rules)))  # (Q, K)
        self.extended: Mask = np.zeros(weights.shape, dtype=bool)  # (Q, K)
        for k, rule in enumerate(rules):
            for key, condition in rule.conditions.items():
                q = index[key]
                fits[scales.starts[q] : scales.starts[q] + scales.counts[q], k] = degrees(questions[key], condition)
                weights[q, k] = rule.weights.get(key, knowledge.weight(key))
                self.extended[q, k] = isinstance(condition, dict)
        self._conditions = Conditions.of(scales, fits, self.extended)
        self.powers, self._mentions = weights / weights.max(axis=0), weights > 0  # (Q, K)
        self.is_or: Mask = np.array([bool(rule.any_of) or knowledge.activation == "disjunctive" for rule in rules])
        self._has_or = bool(self.is_or.any())
        self.expected = fits / scales.totals(fits)  # (S, K)
        self._expectations = Expectations(scales, self.expected)
        self.used, self.size = np.asarray(self._mentions.any(axis=1)), fits.size + COMPLETIONS * weights.size

    def logs(self, questions: Sequence[int], positions: Sequence[float], strengths: Sequence[float]) -> Floats:
        """Give the logarithm of each rule's matching degree for each of some answers: (A, K)."""
        return self._conditions.logs(questions, positions, strengths, self._knowledge.answer_error)

    def still_open(self, answered: Sequence[int]) -> Floats:
        """Give the share of each rule's conditions that is unanswered: (K,)."""
        return np.asarray(1 - self._mentions.take(answered, axis=0).sum(axis=0) / self._mentions.sum(axis=0))

    def weigh(self, answers: tuple[Heard, ...]) -> Floats:
        if not answers:
            return self.log_priors
        questions, positions, strengths = zip(*answers, strict=True)
        logs = self.logs(questions, positions, strengths)
        logs *= self.powers.take(questions, axis=0)
        fired = activate(logs, self._knowledge.activation)
        if self._has_or:
            either = activate(np.where(self._mentions.take(questions, axis=0), logs, -np.inf), "disjunctive")
            # Left out altogether, an open condition would kill a rule that it could yet fire.
            fired = np.where(self.is_or, np.maximum(either, np.log(self.still_open(questions))), fired)
        return self._knowledge.sharpness * fired + self.log_priors

    def conclude(self, conclusions: Conclusions, weights: Floats) -> tuple[Floats, float]:
        return conclusions.reason(weights)

    def draw(self, row: int, rng: np.random.Generator) -> Floats:
        return self._draw_states(self.expected[:, row], rng)

    @np.errstate(divide="ignore", invalid="ignore")
    def supports(self, belief: Answers, hypothesis: int) -> bool:
        """Tell whether some answer meets a condition of a firing rule for it."""
        conclusions, weights = belief.weights()
        if weights is None or not belief.heard:
            return False
        questions, positions, strengths = zip(*belief.heard, strict=True)
        matches = self._conditions.logs(questions, positions, strengths, 0) > np.log(FAINT)
        met = matches & self._mentions[list(questions)]
        return bool((met.any(axis=0) & (weights > 0))[conclusions.rule[conclusions.outcome == hypothesis]].any())

    def forecast(
        self, belief: Answers, conclusions: Conclusions, weights: Floats, unasked: Mask, seed: int
    ) -> Forecast:
        information = self._expectations.information(conclusions, weights) + CHECKING * (self._mentions @ weights)
        return Forecast(information, is_stable=lambda: self._stable(belief, weights, unasked, seed))

    def _stable(self, belief: Answers, weights: Floats, unasked: Mask, seed: int) -> bool:
        """Tell whether the verdict survives users who fit a firing rule, and users who answer anyhow."""
        rng, now = np.random.default_rng(seed), belief.ranking()
        if not self.supports(belief, now.leader):
            return False
        to_come = np.flatnonzero(unasked & self.used).tolist()
        even = 1 / self.scales.counts[self.scales.question]
        for turn, rule in enumerate(rng.choice(len(weights), COMPLETIONS, p=weights)):
            positions = self.draw(rule, rng) if turn % 2 else self._draw_states(even, rng)
            heard = (*belief.heard, *((q, positions[q], 1.0) for q in to_come))
            if not self._same(now, belief._replace(heard=heard).ranking()):
                return False
        return True

    def _same(self, now: Ranking, then: Ranking) -> bool:
        if not then.probabilities.any() or abs(now.unassigned - then.unassigned) > SAME_UNASSIGNED:
            return False
        if now.estimate and then.estimate:
            return bool(abs(now.estimate.value - then.estimate.value) <= SAME_ESTIMATE * np.ptp(self.grades))
        return now.leader == then.leader

    def _draw_states(self, chances: Floats, rng: np.random.Generator) -> Floats:
        return self.scales.draw(chances, rng.random((len(self.used), 1)))[:, 0].astype(float)
