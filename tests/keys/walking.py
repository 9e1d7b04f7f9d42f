"""Reading a key, and answering its questions as the chat would put them."""

from pathlib import Path

from engine.interview import Engine
from engine.moves import Answer, Sign, Tick, Ticks
from kb.questions import YES
from kb.reading import read
from kb.resolving import resolve

FILES = Path(__file__).parent / "files"
WARY = {"ticks": "6", "something_else": "0.2"}


def sample(name):
    return (FILES / name).read_text(encoding="utf-8")


def read_text(text, name="key.txt", **settings):
    return read(text.encode(), name, WARY | settings)


def engine_of(reading):
    return Engine(resolve(reading.kb))


def walk(engine, answers):
    """Give the last step of a user who doesn't know anything but these answers."""
    step = engine.start
    while prompt := step.next:
        if isinstance(prompt, Tick):
            ticked = frozenset(Sign(key) for key in prompt.questions if answers.get(key) == YES)
            move = Ticks(Tick(prompt.signs, ticked), "unsure")
        else:
            move = Answer(prompt.question, answers.get(prompt.question))
        step = step.leading_to(engine.amended(step.moves, move))
    return step


def warnings(reading):
    return "\n".join(map(str, reading.warnings))
