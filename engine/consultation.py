"""A consultation is a KB version and a list of moves. Every change makes a new one, with the next revision."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from engine.interview import Move, SetAside, Step
from kb.questions import Answer

EXTRA_QUESTIONS = 3  # "Keep asking" asks this many before the stop rule is heeded again
MOST_DETOURS = 20


class Detour(NamedTuple):
    """A change other than adding a move, with what Back needs to undo it."""

    length: int  # how many moves there were just after it
    moves: tuple[Move, ...]
    ask_until: int


@dataclass(frozen=True, slots=True)
class Consultation:
    id: int
    user: int
    kb: int | None  # None in the trial of a draft, and once the KB is deleted
    version: int
    revision: int = 0
    moves: tuple[Move, ...] = ()
    ask_until: int = 0  # with fewer moves than this, the stop rule isn't heeded
    detours: tuple[Detour, ...] = ()
    ended: bool = False  # by the user's "Finish"
    picked: str | None = None  # a question that the user chose to answer, or to answer again
    outcome: str | None = None  # what it really was; empty for "none of these"

    def question(self, step: Step) -> str | None:
        """Name the question on the screen, or None where the result is."""
        if self.picked or self.ended:
            return self.picked
        return step.question if len(self.moves) < self.ask_until else step.next

    @property
    def can_go_back(self) -> bool:
        return bool(self.moves or self.detours or self.picked or self.ended) or self.outcome is not None

    def answer(self, step: Step, answer: Answer) -> Self:
        if answer.question not in step.answers:
            return self._next(moves=(*self.moves, answer), picked=None)
        changed = (answer if isinstance(m, Answer) and m.question == answer.question else m for m in self.moves)
        return self._detour(step.engine.unlocked(changed), picked=None)

    def back(self, step: Step) -> Self:
        if self.picked:
            return self._next(picked=None)
        if self.outcome is not None and not self.question(step):
            return self._next(outcome=None)
        if self.detours and self.detours[-1].length == len(self.moves):
            _length, moves, ask_until = self.detours[-1]
            return self._next(moves=moves, ask_until=ask_until, detours=self.detours[:-1])
        return self._next(ended=False) if self.ended else self._next(moves=self.moves[:-1])

    def finish(self) -> Self:
        return self._next(ended=True, picked=None)

    def keep_asking(self, step: Step) -> Self:
        going = self._next(ended=False)
        if going.question(step):
            return going
        return self._detour(self.moves, ended=False, ask_until=len(self.moves) + EXTRA_QUESTIONS)

    def set_aside(self, hypothesis: str) -> Self:
        return self._next(moves=(*self.moves, SetAside(hypothesis)), ended=False)

    @property
    def aside(self) -> list[str]:
        return [move.hypothesis for move in self.moves if isinstance(move, SetAside)]

    def bring_back(self) -> Self:
        """Undo every "Not that"."""
        return self._detour(tuple(move for move in self.moves if isinstance(move, Answer)))

    def pick(self, question: str) -> Self:
        return self._next(picked=question)

    def confirm(self, outcome: str) -> Self:
        return self._next(outcome=outcome)

    def _detour(self, moves: tuple[Move, ...], **changes: Any) -> Self:
        detours = (*self.detours, Detour(len(moves), self.moves, self.ask_until))
        return self._next(moves=moves, detours=detours[-MOST_DETOURS:], **changes)

    def _next(self, **changes: Any) -> Self:
        return replace(self, revision=self.revision + 1, **changes)
