"""What passes between the engine and a user: a *prompt* goes out, and a *move* comes back. Both hold keys alone."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from kb.questions import NO, YES, AnyOf, Value

Answers = dict[str, Value | None]  # by question, in the order given; None is "don't know"
Result = Literal["worked", "failed", "cannot"]
Closing = Literal["done", "unsure", "more"]


class Sign(NamedTuple):
    """Something to tick: a yes/no question's yes, or one of a question's choices."""

    question: str
    choice: str = ""


@dataclass(frozen=True, slots=True)
class Ask:
    """One question."""

    question: str
    cuts: tuple[float, ...] = ()  # for a number, where its buttons' intervals meet; with none they are single values

    @property
    def questions(self) -> list[str]:
        return [self.question]


@dataclass(frozen=True, slots=True)
class Tick:
    """Signs to tick."""

    signs: tuple[Sign, ...]
    ticked: frozenset[Sign] = frozenset()
    opening: bool = False  # nothing narrows the search yet, so more signs can be had on request

    @property
    def questions(self) -> list[str]:
        return list(dict.fromkeys(sign.question for sign in self.signs))


@dataclass(frozen=True, slots=True)
class Try:
    """A fix to try, named by the likeliest of the hypotheses that share it."""

    hypothesis: str

    @property
    def questions(self) -> list[str]:
        return []


Prompt = Ask | Tick | Try


@dataclass(frozen=True, slots=True)
class Answer:
    question: str
    value: Value | None
    again: bool = False  # it took the place of an earlier answer


@dataclass(frozen=True, slots=True)
class Ticks:
    """A whole screen of signs. Those left unticked are absent, unless the user was unsure of them."""

    screen: Tick
    closing: Closing = "done"

    @property
    def answers(self) -> Answers:
        answers: Answers = {}
        for sign in self.screen.signs:
            if sign not in self.screen.ticked:
                if not (sign.choice or self.closing == "unsure"):
                    answers[sign.question] = NO
            elif earlier := answers.get(sign.question):
                answers[sign.question] = AnyOf((*AnyOf.of(earlier).choices, sign.choice))
            else:
                answers[sign.question] = sign.choice or YES
        return answers

    @property
    def unsure(self) -> list[str]:
        """List the questions that are left to be asked one at a time."""
        left = [sign.question for sign in self.screen.signs if not sign.choice and sign not in self.screen.ticked]
        return left if self.closing == "unsure" else []


@dataclass(frozen=True, slots=True)
class SetAside:
    """The user knows that it isn't this hypothesis."""

    hypothesis: str


@dataclass(frozen=True, slots=True)
class Tried:
    hypothesis: str
    result: Result


Move = Answer | Ticks | SetAside | Tried


def answers_in(moves: Iterable[Move]) -> Answers:
    answers: Answers = {}
    for move in moves:
        if isinstance(move, Answer):
            answers[move.question] = move.value
        elif isinstance(move, Ticks):
            answers |= move.answers
    return answers


def one_by_one(moves: Iterable[Move]) -> list[Answer | SetAside | Tried]:
    """Spell out each screen of ticks as its answers."""
    single: list[Answer | SetAside | Tried] = []
    for move in moves:
        single += [Answer(*pair) for pair in move.answers.items()] if isinstance(move, Ticks) else [move]
    return single


def less(move: Move, questions: Collection[str]) -> Move | None:
    """Take some questions out of a move. None means that nothing is left of it."""
    if isinstance(move, Ticks):
        signs = tuple(sign for sign in move.screen.signs if sign.question not in questions)
        screen = replace(move.screen, signs=signs, ticked=move.screen.ticked.intersection(signs))
        return replace(move, screen=screen) if signs else None
    return None if isinstance(move, Answer) and move.question in questions else move
