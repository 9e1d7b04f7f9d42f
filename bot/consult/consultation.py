"""A consultation is a KB version and a list of moves. Every change makes a new one, with the next revision."""

from dataclasses import dataclass, replace
from typing import Any, Self

from engine.interview import Move, SetAside, Step, Verdict
from kb.questions import Answer

EXTRA_QUESTIONS = 3  # "Keep asking" asks this many before the stop rule is heeded again


@dataclass(frozen=True, slots=True)
class Consultation:
    id: int
    user: int
    kb: int | None  # None in the trial of a draft, and once the KB is deleted
    version: int
    revision: int = 0
    moves: tuple[Move, ...] = ()
    resumed: tuple[int, ...] = ()  # how many moves there were at each "Keep asking"
    ended: bool = False  # by the user's "Finish"
    picked: str | None = None  # a question that the user chose to answer, or to answer again
    outcome: str | None = None  # what it really was; empty for "none of these"

    def question(self, step: Step) -> str | None:
        """Name the question on the screen, or None where the result is."""
        if self.picked or self.ended:
            return self.picked
        pressing_on = self.resumed and len(self.moves) < self.resumed[-1] + EXTRA_QUESTIONS
        return step.question if pressing_on else step.next

    def answer(self, step: Step, answer: Answer) -> Self:
        if answer.question not in step.answers:
            return self._with_moves((*self.moves, answer))
        changed = (answer if isinstance(m, Answer) and m.question == answer.question else m for m in self.moves)
        return self._with_moves(step.engine.unlocked(changed))

    def back(self) -> Self:
        if self.picked:
            return self._next(picked=None)
        if self.ended:
            return self._next(ended=False, outcome=None)
        if self.resumed[-1:] == (len(self.moves),):
            return self._next(resumed=self.resumed[:-1])
        return self._with_moves(self.moves[:-1])

    def finish(self) -> Self:
        return self._next(ended=True, picked=None)

    def keep_asking(self, step: Step) -> Self:
        going = self._next(ended=False, outcome=None)
        return going if going.question(step) else replace(going, resumed=(*self.resumed, len(self.moves)))

    def set_aside(self, hypothesis: str) -> Self:
        return replace(self._with_moves((*self.moves, SetAside(hypothesis))), ended=False)

    def pick(self, question: str) -> Self:
        return self._next(picked=question)

    def confirm(self, outcome: str) -> Self:
        return self._next(outcome=outcome)

    def _with_moves(self, moves: tuple[Move, ...]) -> Self:
        resumed = tuple(count for count in self.resumed if count <= len(moves))
        return self._next(moves=moves, resumed=resumed, picked=None, outcome=None)

    def _next(self, **changes: Any) -> Self:
        return replace(self, revision=self.revision + 1, **changes)


def winner_name(step: Step) -> str | None:
    """Name the hypothesis that the result puts forward, if it puts one forward."""
    has_winner = step.verdict in (Verdict.CLEAR, Verdict.SEVERAL) and not step.ranking.estimate
    return step.engine.hypotheses[step.ranking.leader] if has_winner else None
