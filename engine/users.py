"""How a case answers when it stands in for a user."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.interview import Engine
from engine.moves import Answer, Ask, Prompt, Sign, Ticks, Tried, Try
from engine.protocol import Case, Floats
from engine.suggestions import Suggestions
from kb.knowledge import Cases
from kb.questions import NO, YES, Exact, Question


class Noise(NamedTuple):
    """The chances that an answer is replaced by a wrong one, or by "don't know"."""

    wrong: float = 0
    unknown: float = 0


NO_NOISE = Noise()


@dataclass(frozen=True)
class User:
    """Asked twice, a user says the same. A sign that their case leaves blank stays unticked."""

    engine: Engine
    case: Case
    noise: Noise
    luck: Floats  # (Q, 2) from 0 to 1: whether each answer goes wrong, and how

    def reply(self, prompt: Prompt) -> tuple[Answer | Ticks | Tried, int]:
        """Give the move, and the taps that it takes. A typed number counts as one."""
        if isinstance(prompt, Try):
            index, fix_of = self.engine.hypothesis_index, self.engine.fixes.of
            truth = index.get(str(self.case.outcome))
            works = truth is not None and fix_of[truth] == fix_of[index[prompt.hypothesis]]
            return Tried(prompt.hypothesis, "worked" if works else "failed"), 1
        if isinstance(prompt, Ask):
            return Answer(prompt.question, self._answer(prompt.question)), 1
        ticked = frozenset(filter(self._has, prompt.signs))
        told = (sign.question for sign in prompt.signs if not sign.choice and sign.question in self.case.answers)
        is_unsure = any(self._answer(key) is None for key in told)
        return Ticks(replace(prompt, ticked=ticked), "unsure" if is_unsure else "done"), len(ticked) + 1

    def pick(self, offer: Suggestions) -> Ask | None:
        """Choose among the questions that their own words brought up."""
        keys = [*(sign.question for sign in offer.matches if self._has(sign)), *offer.questions]
        return next((self.engine.ask(key) for key in keys if key in self.case.answers), None)

    def _has(self, sign: Sign) -> bool:
        value = self._answer(sign.question)
        return value == sign.choice if sign.choice else isinstance(value, int) and value > 0

    def _answer(self, key: str) -> Exact | None:
        kb, (slip, pick) = self.engine.kb, self.luck[self.engine.question_index[key]]
        blanks_deny = isinstance(kb.knowledge, Cases) and kb.knowledge.blanks == "no"
        value = self.case.answers.get(key, NO if blanks_deny and kb.questions[key].kind == "yes_no" else None)
        if value is not None and slip < self.noise.wrong:
            return _another(kb.questions[key], value, pick)
        return None if slip >= 1 - self.noise.unknown else value


def _another(question: Question, value: Exact, pick: float) -> Exact:
    if question.kind == "number":
        return question.values[0] + pick * (question.values[-1] - question.values[0])
    if question.kind == "yes_no":
        return NO if float(value) > 0 else YES
    others = [choice for choice in question.choices if choice != value]
    return others[int(pick * len(others))]
