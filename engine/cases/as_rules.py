"""The `rules` model of cases: each is an extended belief rule."""

from collections.abc import Sequence

from engine.cases.coded import Coded
from engine.cases.model import CaseModel
from engine.mixture.conclusions import Conclusions
from engine.mixture.scales import Heard
from engine.protocol import Floats
from engine.rules.activation import Conditions, activate


class CaseRules(CaseModel):
    def prepare(self, coded: Coded) -> None:
        self._conditions = Conditions.of_cases(self.scales, self.positions)

    def logs(self, questions: Sequence[int], positions: Sequence[float] | Floats) -> Floats:
        return self._conditions.logs(questions, positions, [1], self.cases.answer_error)

    def weigh(self, answers: tuple[Heard, ...]) -> Floats:
        if not answers:
            return self.log_priors
        questions, positions, strengths = zip(*answers, strict=True)
        logs = self._conditions.logs(questions, positions, strengths, self.cases.answer_error)
        logs *= self.powers.take(questions)[:, None]
        return self.cases.sharpness * activate(logs, self.cases.activation) + self.log_priors

    def conclude(self, conclusions: Conclusions, weights: Floats) -> tuple[Floats, float]:
        beliefs, unassigned = conclusions.reason(weights)
        return self.humbled(conclusions, beliefs), unassigned
