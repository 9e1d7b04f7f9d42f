"""Moves and prompts as JSON lists, each led by its tag."""

from collections.abc import Iterable

from bot.store.database import Row
from engine.moves import Answer, Ask, Move, Prompt, SetAside


def dump_moves(moves: Iterable[Move]) -> list[Row]:
    return [_dump_move(move) for move in moves]


def load_moves(rows: Iterable[Row]) -> tuple[Move, ...]:
    return tuple(map(_load_move, rows))


def dump_prompt(prompt: Prompt | None) -> Row | None:
    return ("ask", prompt.question) if prompt else None


def load_prompt(row: Row | None) -> Prompt | None:
    return Ask(row[1]) if row else None


def _dump_move(move: Move) -> Row:
    match move:
        case Answer(question, value):
            return "answer", question, value
        case SetAside(hypothesis):
            return "aside", hypothesis


def _load_move(row: Row) -> Move:
    match row:
        case "answer", question, value:
            return Answer(question, value)
        case "aside", hypothesis:
            return SetAside(hypothesis)
    raise ValueError(f"there is no move tagged {row[0]}")
