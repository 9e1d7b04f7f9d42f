"""What passes between the engine and a user: a *prompt* goes out, and a *move* comes back. Both hold keys alone."""

from collections.abc import Iterable
from dataclasses import dataclass

from kb.questions import Value

Answers = dict[str, Value | None]  # by question, in the order given; None is "don't know"


@dataclass(frozen=True, slots=True)
class Ask:
    """One question."""

    question: str


Prompt = Ask


@dataclass(frozen=True, slots=True)
class Answer:
    question: str
    value: Value | None


@dataclass(frozen=True, slots=True)
class SetAside:
    """The user knows that it isn't this hypothesis."""

    hypothesis: str


Move = Answer | SetAside


def answers_in(moves: Iterable[Move]) -> Answers:
    return {move.question: move.value for move in moves if isinstance(move, Answer)}
