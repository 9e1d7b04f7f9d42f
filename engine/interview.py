"""An interview is a KB and an ordered list of moves. The ranking, next prompt and ending follow from those."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import dropwhile, islice

import numpy as np

from engine.gates import Gates
from engine.models import compile_model
from engine.moves import Answer, Answers, Ask, Move, Prompt, SetAside, answers_in
from engine.policy import Policy
from engine.policy.outlook import Outlook
from engine.policy.stops import Decision
from engine.policy.verdicts import Verdict, judge
from engine.protocol import Belief, Floats, Mask, Ranking
from kb.knowledge import KnowledgeBase

UNKNOWNS_BEFORE_PAUSE = 5


class Engine:
    """A KB made ready for interviews."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb, self.policy, self.gates = kb, Policy.of(kb.settings), Gates(kb.questions)
        self.model = compile_model(kb.vocabulary, kb.knowledge)
        self.questions, self.hypotheses = list(kb.questions), list(kb.hypotheses)
        self.question_index = {key: q for q, key in enumerate(self.questions)}
        self.hypothesis_index = {key: h for h, key in enumerate(self.hypotheses)}
        questions, used = kb.questions.values(), self.model.used
        self.costs: Floats = np.array([question.cost for question in questions])  # (Q,)
        flagged = np.array([bool(question.red_flags) for question in questions])
        self.urgent = self.gates.needed_for(flagged)  # no interview ends by itself before these are asked
        # A red flag that no hypothesis uses has no price, and would otherwise come last.
        self.first = self.gates.needed_for(np.array([question.first for question in questions]) | (flagged & ~used))
        self.start = Step(self, self.model.start(), (), self.gates.needed_for(used) | self.first, seed=0)

    def replay(self, moves: Iterable[Move]) -> "Step":
        return reduce(Step.then, moves, self.start)

    def amended(self, moves: tuple[Move, ...], answer: Answer) -> tuple[Move, ...]:
        """Add an answer, or put it in place of the one that it changes and retire those that hung on that."""
        if answer.question not in answers_in(moves):
            return *moves, answer
        changed = [answer if isinstance(m, Answer) and m.question == answer.question else m for m in moves]
        retired = self.gates.retired(answers_in(changed))
        return tuple(move for move in changed if isinstance(move, SetAside) or move.question not in retired)


@dataclass(frozen=True, eq=False)
class Step:
    """An interview after some moves. Each derived part is worked out when first wanted."""

    engine: Engine
    belief: Belief
    moves: tuple[Move, ...]
    unasked: Mask  # (Q,) among the questions worth asking
    seed: int

    def then(self, move: Move) -> "Step":
        belief, unasked = self.belief, self.unasked
        if isinstance(move, SetAside):
            belief, told = belief.without(self.engine.hypothesis_index[move.hypothesis]), repr((move.hypothesis,))
        else:
            question, told = self.engine.question_index[move.question], repr((move.question, move.value))
            unasked = unasked.copy()
            unasked[question] = False
            if move.value is not None:
                belief = belief.given(question, move.value)
        return Step(self.engine, belief, (*self.moves, move), unasked, zlib.crc32(told.encode(), self.seed))

    @cached_property
    def answers(self) -> Answers:
        return answers_in(self.moves)

    @cached_property
    def ranking(self) -> Ranking:
        return self.belief.ranking()

    @cached_property
    def prices(self) -> Floats:
        """Price each question, for its cost: (Q,)."""
        engine, special = self.engine, self._decision.prices
        prices = engine.policy.price(self._outlook) if special is None else special
        return engine.gates.passed_back(prices / engine.costs * self._outlook.unasked)

    @cached_property
    def askable(self) -> Mask:
        return self._outlook.unasked & ~self.engine.gates.waiting(self.answers)

    @cached_property
    def further(self) -> Prompt | None:
        """Choose the prompt that comes next if the interview goes on, stop rule aside."""
        if not self.askable.any() or not self.ranking.probabilities.any():
            return self._earliest(self.engine.urgent)
        best = np.where(self.askable, self.prices.round(10), -1).argmax()
        return self._earliest(self.engine.first) or Ask(self.engine.questions[best])

    @cached_property
    def next(self) -> Prompt | None:
        """Choose the next prompt, or None where the KB's stop rule ends the interview."""
        if self.further and not self._earliest(self.engine.first) and (self.paused or self._decision.stop):
            return self._earliest(self.engine.urgent)
        return self.further

    @property
    def paused(self) -> bool:
        """Tell whether the user has just said "don't know" so often that asking on would be a nuisance."""
        urgent, index = self.engine.urgent, self.engine.question_index
        # The urgent questions that are asked on the way out don't end the pause.
        latest = islice(dropwhile(lambda key: urgent[index[key]], reversed(self.answers)), UNKNOWNS_BEFORE_PAUSE)
        unknowns = sum(self.answers[key] is None for key in latest)
        return self.engine.policy.is_tactful and unknowns == UNKNOWNS_BEFORE_PAUSE

    @cached_property
    def verdict(self) -> Verdict:
        return judge(self.belief, self.ranking, self.engine.model.rivals, self._has_evidence)

    @property
    def winner(self) -> str | None:
        """Name the hypothesis that the result puts forward, if it puts one forward."""
        has_winner = self.verdict is Verdict.CLEAR and not self.ranking.estimate
        return self.engine.hypotheses[self.ranking.leader] if has_winner else None

    @property
    def red_flags(self) -> list[str]:
        """List the urgent messages that the answers have raised, the latest first."""
        questions = self.engine.kb.questions
        raised = (
            message
            for key, value in reversed(self.answers.items())
            for condition, message in questions[key].red_flags.items()
            if questions[key].meets(value, condition)
        )
        return list(dict.fromkeys(raised))

    def _earliest(self, among: Mask) -> Ask | None:
        found = self.askable & among
        return Ask(self.engine.questions[found.argmax()]) if found.any() else None

    @property
    def _has_evidence(self) -> bool:
        used, index = self.engine.model.used, self.engine.question_index
        return any(value is not None and used[index[key]] for key, value in self.answers.items())

    @cached_property
    def _decision(self) -> Decision:
        return self.engine.policy.stop(self._outlook) if self._has_evidence else Decision(False)

    @cached_property
    def _outlook(self) -> Outlook:
        reachable = self.engine.gates.reachable(self.unasked, self.answers)
        return Outlook(self.engine.kb.settings, self.belief, self.ranking, reachable, self.seed)
