"""An interview is a KB and an ordered list of moves. The ranking, next question and ending follow from those."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, reduce
from graphlib import TopologicalSorter
from itertools import dropwhile, islice
from typing import NamedTuple

import numpy as np

from engine.models import compile_model
from engine.protocol import Belief, Floats, Mask, Plan, Ranking
from kb.questions import Answer, Value
from kb.schema import KBFile

UNKNOWNS_BEFORE_PAUSE = 5
CLOSE_MARGIN = 0.1
CLOSE_ODDS = 2
WEAK_LEADER = 0.35


class SetAside(NamedTuple):
    """The user knows that it isn't this hypothesis."""

    hypothesis: str


Move = Answer | SetAside


class Verdict(Enum):
    CLEAR = auto()
    SEVERAL = auto()  # a close call between hypotheses that are each likely, where they can hold together
    CLOSE = auto()
    NO_EVIDENCE = auto()
    NO_MATCH = auto()
    RULED_OUT = auto()  # every hypothesis is, or no rule fires


class Engine:
    """A KB made ready for interviews."""

    def __init__(self, kb: KBFile) -> None:
        self.kb = kb
        self.model = compile_model(kb)
        self.questions, self.hypotheses = list(kb.questions), list(kb.hypotheses)
        self.question_index = {key: q for q, key in enumerate(self.questions)}
        self.hypothesis_index = {name: h for h, name in enumerate(self.hypotheses)}
        questions = kb.questions.values()
        self.costs: Floats = np.array([question.cost for question in questions])  # (Q,)
        waits = {key: question.ask_if for key, question in kb.questions.items() if question.ask_if}
        self.waiting = [key for key in TopologicalSorter(waits).static_order() if key in waits]  # each after its gates
        flagged = np.array([bool(question.red_flags) for question in questions])
        self.urgent = self._with_gates(flagged)  # no interview ends by itself before these are asked
        # A red flag that no hypothesis uses has no price, and would otherwise come last.
        self.first = self._with_gates(np.array([q.first for q in questions]) | (flagged & ~self.model.used))
        self.start = Step(self, self.model.start(), (), self._with_gates(self.model.used) | self.first, seed=0)

    def _with_gates(self, marked: Mask) -> Mask:
        """Extend a (Q,) mask to the questions that the marked ones wait for."""
        marked = marked.copy()
        for key in reversed(self.waiting):
            marked[self.gates(key)] |= marked[self.question_index[key]]
        return marked

    def gates(self, key: str) -> list[int]:
        return [self.question_index[gate] for gate in self.kb.questions[key].ask_if]

    def replay(self, moves: Iterable[Move]) -> "Step":
        return reduce(Step.then, moves, self.start)

    def unlocked(self, moves: Iterable[Move]) -> tuple[Move, ...]:
        """Retire the answers to questions whose `ask_if` no longer holds."""
        moves = tuple(moves)
        answers = {move.question: move.value for move in moves if isinstance(move, Answer)}
        for key in self.waiting:
            if key in answers and not all(self.opens(gate, key, answers) for gate in self.kb.questions[key].ask_if):
                del answers[key]
        return tuple(move for move in moves if isinstance(move, SetAside) or move.question in answers)

    def opens(self, gate: str, key: str, answers: dict[str, Value | None]) -> bool:
        conditions = self.kb.questions[key].ask_if[gate]
        return gate in answers and any(self.kb.questions[gate].meets(answers[gate], c) for c in conditions)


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
            belief = belief.without(self.engine.hypothesis_index[move.hypothesis])
        else:
            question = self.engine.question_index[move.question]
            unasked = unasked.copy()
            unasked[question] = False
            if move.value is not None:
                belief = belief.given(question, move.value)
        seed = zlib.crc32(repr(tuple(move)).encode(), self.seed)
        return Step(self.engine, belief, (*self.moves, move), unasked, seed)

    @cached_property
    def answers(self) -> dict[str, Value | None]:
        return {move.question: move.value for move in self.moves if isinstance(move, Answer)}

    @cached_property
    def ranking(self) -> Ranking:
        return self.belief.ranking()

    @cached_property
    def prices(self) -> Floats:
        """Price each question, for its cost. A question that unlocks others is worth as much as the best of them."""
        engine = self.engine
        prices: Floats = self._plan.prices / engine.costs * self._reachable
        for key in reversed(engine.waiting):
            gates = engine.gates(key)
            prices[gates] = np.maximum(prices[gates], prices[engine.question_index[key]])
        return prices

    @cached_property
    def askable(self) -> Mask:
        engine = self.engine
        askable = self._reachable.copy()
        for key in engine.waiting:
            askable[engine.question_index[key]] &= engine.kb.questions[key].ask_if.keys() <= self.answers.keys()
        return askable

    @cached_property
    def question(self) -> str | None:
        """Choose the question to ask next if the interview goes on, stop rule aside."""
        if not self.askable.any() or not self.ranking.probabilities.any():
            return self._earliest(self.engine.urgent)
        best = np.where(self.askable, self.prices.round(10), -1).argmax()
        return self._earliest(self.engine.first) or self.engine.questions[best]

    @cached_property
    def next(self) -> str | None:
        """Choose the next question, or None where the KB's stop rule ends the interview."""
        if self.question and not self._earliest(self.engine.first) and (self.paused or self._settled):
            return self._earliest(self.engine.urgent)
        return self.question

    @property
    def paused(self) -> bool:
        """Tell whether the user has just said "don't know" so often that asking on would be a nuisance."""
        urgent, index = self.engine.urgent, self.engine.question_index
        # The urgent questions that are asked on the way out don't end the pause.
        latest = islice(dropwhile(lambda key: urgent[index[key]], reversed(self.answers)), UNKNOWNS_BEFORE_PAUSE)
        unknowns = sum(self.answers[key] is None for key in latest)
        return self.engine.kb.stop == "stable" and unknowns == UNKNOWNS_BEFORE_PAUSE

    @cached_property
    def verdict(self) -> Verdict:
        ranking, rivals = self.ranking, self.engine.model.rivals
        top = ranking.order()[:2]
        best, second = [*ranking.probabilities[top], 0][:2]
        if best == 0:
            return Verdict.RULED_OUT
        if not self._has_evidence:
            return Verdict.NO_EVIDENCE
        if ranking.estimate:
            return Verdict.CLEAR
        if ranking.unassigned > 0.5 or (not rivals and best <= 0.5):
            return Verdict.NO_MATCH
        if not self.belief.supports(ranking.leader):
            return Verdict.NO_EVIDENCE
        if second > 0.5:  # near 1 the probabilities crowd together, and only the odds tell them apart
            return Verdict.SEVERAL if np.ptp(ranking.scores[top]) < np.log(CLOSE_ODDS) else Verdict.CLEAR
        return Verdict.CLOSE if best - second < CLOSE_MARGIN or best < WEAK_LEADER else Verdict.CLEAR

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

    def _earliest(self, among: Mask) -> str | None:
        found = self.askable & among
        return self.engine.questions[found.argmax()] if found.any() else None

    @property
    def _has_evidence(self) -> bool:
        used, index = self.engine.model.used, self.engine.question_index
        return any(value is not None and used[index[key]] for key, value in self.answers.items())

    @property
    def _settled(self) -> bool:
        kb = self.engine.kb
        if not self._has_evidence:
            return False
        if kb.stop != "thresholds":
            return self._plan.settled
        best = self.ranking.probabilities.max()
        return bool(best > kb.accept or best < kb.reject)

    @cached_property
    def _plan(self) -> Plan:
        return self.belief.plan(self._reachable, self.seed)

    @cached_property
    def _reachable(self) -> Mask:
        """Mark the unasked questions that no answer has shut off."""
        engine = self.engine
        reachable = self.unasked.copy()
        for key in engine.waiting:
            reachable[engine.question_index[key]] &= all(
                reachable[engine.question_index[gate]] or engine.opens(gate, key, self.answers)
                for gate in engine.kb.questions[key].ask_if
            )
        return reachable
