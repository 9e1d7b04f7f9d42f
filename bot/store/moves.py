"""Moves, prompts and loose answers as JSON lists, each led by its tag."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import Any

import orjson

from bot.store.database import Row
from engine.moves import Answer, Ask, Move, Prompt, SetAside, Sign, Tick, Ticks, Tried, Try
from kb.questions import AnyOf, Between, Value


def dump_moves(moves: Iterable[Move]) -> list[Row]:
    return [_dump_move(move) for move in moves]


def load_moves(rows: Iterable[Row]) -> tuple[Move, ...]:
    return tuple(map(load_move, map(orjson.dumps, rows)))


@lru_cache(4096)
def load_move(text: bytes) -> Move:
    """Make a move of its JSON. Many users make the same moves, and each tap loads all of a user's."""
    return _load_move(orjson.loads(text))


def dump_prompt(prompt: Prompt | None) -> Row | None:
    match prompt:
        case Ask(question, cuts):
            return "ask", question, *cuts
        case Tick():
            return "tick", *_dump_tick(prompt)
        case Try(hypothesis):
            return "try", hypothesis
    return None


def load_prompt(row: Row | None) -> Prompt | None:
    match row:
        case "ask", question, *cuts:
            return Ask(question, tuple(cuts))
        case "tick", *screen:
            return _load_tick(*screen)
        case "try", hypothesis:
            return Try(hypothesis)
    return None


def _dump_move(move: Move) -> Row:
    match move:
        case Answer(question, value, again):
            return "again" if again else "answer", question, _dump_value(value)
        case Ticks(screen, closing):
            return "ticks", closing, *_dump_tick(screen)
        case SetAside(hypothesis):
            return "aside", hypothesis
        case Tried(hypothesis, result):
            return "tried", hypothesis, result


def _load_move(row: Row) -> Move:
    match row:
        case ("answer" | "again") as tag, question, value:
            return Answer(question, _load_value(value), tag == "again")
        case "ticks", closing, *screen:
            return Ticks(_load_tick(*screen), closing)
        case "aside", hypothesis:
            return SetAside(hypothesis)
        case "tried", hypothesis, result:
            return Tried(hypothesis, result)
    raise ValueError(f"there is no move tagged {row[0]}")


def _dump_tick(screen: Tick) -> Row:
    ticked = [place for place, sign in enumerate(screen.signs) if sign in screen.ticked]
    return list(map(tuple, screen.signs)), ticked, screen.opening


def _load_tick(rows: list[Row], ticked: list[int], opening: bool) -> Tick:
    signs = tuple(Sign(*row) for row in rows)
    return Tick(signs, frozenset(signs[place] for place in ticked), opening)


def _dump_value(value: Value | None) -> Any:
    if isinstance(value, Between):
        return "between", value.low, value.high  # an infinite end becomes null
    return ("any", *value.choices) if isinstance(value, AnyOf) else value


def _load_value(value: Any) -> Any:
    match value:
        case "between", low, high:
            return Between(-inf if low is None else low, inf if high is None else high)
        case "any", *choices:
            return AnyOf(tuple(choices))
    return value
