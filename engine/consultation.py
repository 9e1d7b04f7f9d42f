"""A consultation is a KB version and a list of moves. Every change makes a new one.

All but a tick raise its revision, which retires the buttons on the screen.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from engine.interview import Step
from engine.moves import Answer, Move, Prompt, SetAside, Sign, Tick, Ticks, Tried
from engine.suggestions import as_answered

EXTRA_SCREENS = 3  # "Keep asking" asks this many before the stop rule is heeded again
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
    prompt: Prompt | None = None  # on the screen; None where the result is
    picked: bool = False  # the user chose that prompt
    outcome: str | None = None  # what it really was; empty for "none of these"

    def prompted(self, step: Step) -> Self:
        """Choose the prompt after a change. It is stored, so that a button keeps its meaning in any later release."""
        if self.prompt or self.ended:
            return self
        return replace(self, prompt=step.further if len(self.moves) < self.ask_until else step.next)

    @property
    def can_go_back(self) -> bool:
        return bool(self.moves or self.detours or self.picked or self.ended) or self.outcome is not None

    def answer(self, step: Step, move: Answer | Ticks) -> Self:
        if isinstance(move, Ticks) and not (move.answers or move.unsure):  # only choices, and none of them ticked
            return self._next()
        moves = step.engine.amended(self.moves, move)
        return self._next(moves=moves) if moves == (*self.moves, move) else self._detour(moves)

    def tried(self, move: Tried) -> Self:
        """A fix that worked shows what the cause was."""
        return self._next(
            moves=(*self.moves, move), outcome=move.hypothesis if move.result == "worked" else self.outcome
        )

    def tick(self, screen: Tick, sign: Sign, is_on: bool) -> Self:
        """Tick or untick. The revision stays, so a tap that was made before the redraw still counts."""
        return replace(self, prompt=replace(screen, ticked=screen.ticked | {sign} if is_on else screen.ticked - {sign}))

    def keep_ticks(self, step: Step) -> Self:
        """Before a screen is left unclosed, take its ticks as answers. Its other signs stay unasked."""
        if not isinstance(screen := self.prompt, Tick) or screen.ticked <= as_answered(step, screen.signs).ticked:
            return self
        return self.answer(step, Ticks(Tick(tuple(filter(screen.ticked.__contains__, screen.signs)), screen.ticked)))

    def with_ticks(self, ticked: frozenset[Sign]) -> Self:
        """Tick those of some signs that are on the screen."""
        if not isinstance(screen := self.prompt, Tick):
            return self
        return replace(self, prompt=replace(screen, ticked=screen.ticked | ticked.intersection(screen.signs)))

    def back(self) -> Self:
        if self.picked:
            return self._next()
        if self.moves and self.moves[-1] == Tried(self.outcome or "", "worked"):
            return self._next(moves=self.moves[:-1], outcome=None)
        if self.outcome is not None and not self.prompt:
            return self._next(outcome=None)
        if self.detours and self.detours[-1].length == len(self.moves):
            _length, moves, ask_until = self.detours[-1]
            return self._next(moves=moves, ask_until=ask_until, detours=self.detours[:-1])
        if self.ended or not self.moves:
            return self._next(ended=False)
        last = self.moves[-1]
        return self._next(last.screen if isinstance(last, Ticks) else None, moves=self.moves[:-1])

    def finish(self) -> Self:
        return self._next(ended=True)

    def keep_asking(self, step: Step) -> Self:
        going = self._next(ended=False)
        if going.prompted(step).prompt:
            return going
        return self._detour(self.moves, ended=False, ask_until=len(self.moves) + EXTRA_SCREENS)

    def set_aside(self, hypothesis: str) -> Self:
        return self._next(moves=(*self.moves, SetAside(hypothesis)), ended=False)

    @property
    def aside(self) -> list[str]:
        return [move.hypothesis for move in self.moves if isinstance(move, SetAside)]

    def bring_back(self) -> Self:
        """Undo every "Not that"."""
        return self._detour(tuple(move for move in self.moves if not isinstance(move, SetAside)))

    def pick(self, prompt: Prompt) -> Self:
        return self._next(prompt=prompt, picked=True)

    def confirm(self, outcome: str) -> Self:
        return self._next(outcome=outcome)

    def _detour(self, moves: tuple[Move, ...], **changes: Any) -> Self:
        detours = (*self.detours, Detour(len(moves), self.moves, self.ask_until))
        return self._next(moves=moves, detours=detours[-MOST_DETOURS:], **changes)

    def _next(self, prompt: Prompt | None = None, picked: bool = False, **changes: Any) -> Self:
        return replace(self, revision=self.revision + 1, prompt=prompt, picked=picked, **changes)
