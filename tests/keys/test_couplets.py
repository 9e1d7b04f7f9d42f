import random

import pytest

from engine.moves import Answer
from kb.problems import KBError
from tests.keys.walking import engine_of, read_text, sample, walk, warnings

TREES = sample("trees.txt")


def random_key(seed, size=9):
    """Map each step to where its leads go. Steps are reached from several places, and results several times."""
    rng = random.Random(seed)
    steps = {}
    for step in range(1, size + 1):
        ends = [*range(step + 1, size + 1), *(f"Tree {letter}" for letter in "ABCDEFG")]
        steps[step] = [step + 1 if step < size else "Tree Z", *rng.choices(ends, k=rng.choice([1, 1, 2]))]
        rng.shuffle(steps[step])
    return steps


def comb(side):
    return {step: [step + 1 if step < 40 else "Last", side(step)] for step in range(1, 41)}


def printed(steps):
    leads = ((step, letter, end) for step, ends in steps.items() for letter, end in zip("abc", ends, strict=False))
    return "\n".join(f"{step}{letter}. Looks like {letter} ..... {end}" for step, letter, end in leads)


def paths(steps, step=1):
    for letter, end in zip("abc", steps[step], strict=False):
        for path, result in paths(steps, end) if end in steps else [({}, end)]:
            yield {str(step): letter} | path, result


KEYS = [
    *map(random_key, range(4)),
    comb(lambda step: f"Side {step}"),
    comb(lambda step: "Call us"),
    comb(lambda step: "Twice" if step in (1, 39) else f"Side {step}"),
]


@pytest.mark.parametrize("steps", KEYS)
def test_every_path_is_asked_as_written_and_ends_at_its_own_result(steps):
    engine = engine_of(read_text(printed(steps)))
    for path, result in paths(steps):
        end = walk(engine, path)
        assert (list(end.answers.items()), end.winner) == (list(path.items()), result)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("guesses", [True, False])
def test_after_one_dont_know_the_result_is_among_the_first_few(seed, guesses):
    steps = random_key(seed, size=6)
    engine = engine_of(read_text(printed(steps)))
    elsewhere = {str(step): "a" for step in steps if guesses}
    for path, result in paths(steps):
        for unknown in path:
            end = walk(engine, elsewhere | path | {unknown: None})
            assert path.keys() <= end.answers.keys()
            assert result in [engine.hypotheses[h] for h in end.ranking.order()[:3]]


def test_a_changed_answer_retires_the_branch_that_hung_on_it():
    engine = engine_of(read_text(TREES))
    moves = engine.amended(walk(engine, {"1": "b", "3": "b", "4": "a"}).moves, Answer("1", "a"))
    assert [move.question for move in moves] == ["1"]
    assert engine.replay(moves).next.question == "2"


def routes(kb):
    """Give each lead's words, and the step or the result that it goes to."""
    return {
        question.label_of(choice): question.leads.get(choice)
        or next(name for name, h in kb.hypotheses.items() if choice in h.evidence.get(key, {}))
        for key, question in kb.questions.items()
        for choice in question.choices
    }


@pytest.mark.parametrize(
    "text",
    [
        "1a Needles … go to 2\n1b Broad, 2-5 cm … Oak\n2a Paired … Pine\n2b Single … Spruce",
        "1. Needles . . . . 2\n1'. Broad, 2-5 cm . . . . Oak\n2(1). Paired . . . Pine\n2'. Single . . . Spruce",
        "1. Needles -> 2\n-  Broad, 2-5 cm -> Oak\n\n2. Paired → Pine\n— Single => Spruce",
        "1 Needles    2\n1 Broad, 2-5 cm    Oak\n2 Paired\tPine\n2 Single\tSpruce",
        "10 trees\n1. a) Needles, go to step 2.\n   b) Broad, 2-5 cm - Oak\n2.\n a. Paired: Pine\n b. Single: Spruce",
        "1a. Needles\n  2a. Paired ... Pine\n  2b. Single ... Spruce\n1b. Broad,\n    2-5 cm ... Oak",
        "1а. Needles (см. 2)\r\n1б. Broad, 2-5 cm ... Oak\r\n2а. Paired ... Pine\r\n2б. Single ... Spruce\r\n",
    ],
)
def test_keys_are_read_as_they_are_printed(text):
    assert routes(read_text(text).kb) == {"Needles": "2", "Broad, 2-5 cm": "Oak", "Paired": "Pine", "Single": "Spruce"}


@pytest.mark.parametrize(
    "text",
    [
        "1. Is it plugged in?\n  Yes: go to 2\n  No: Plug it in\n2. Lamp lit?\n  Yes -> Call us\n  No -> New fuse",
        "Q1. Is it plugged in?\n- Yes -> Q2\n- No -> Plug it in\nQ2. Lamp lit?\nIf yes, Call us\nIf no, New fuse",
        "1. Is it plugged in? Yes: go to 2. No: Plug it in\n2. Lamp lit? Yes -> Call us; No -> New fuse",
    ],
)
def test_a_decision_tree_asks_its_own_questions(text):
    engine = engine_of(read_text(text))
    assert engine.kb.questions["1"].text == "Is it plugged in?"
    assert walk(engine, {"1": "Yes", "2": "No"}).winner == "New fuse"
    assert walk(engine, {"1": "No"}).winner == "Plug it in"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Beech", "3", "line 11: This lead makes a loop: . → . → ."),
        ("Beech", "7", "line 11: This lead is a dead end: there is no step “7”"),
        (" ............ Spruce", "", "line 6: This lead is a dead end"),
        ("4b. Edge wavy ................. Beech", "", "line 10: Step “4” has one lead only"),
        ("4b.", "4a.", "line 11: Step “4” has this lead twice"),
        ("3a.", "Broadleaves\n3a.", "line 7: This line belongs to no lead"),
    ],
)
def test_a_fault_is_refused_with_its_line(old, new, message):
    with pytest.raises(KBError, match=message):
        read_text(TREES.replace(old, new))


def test_a_step_that_is_never_reached_is_reported():
    reading = read_text(TREES.replace(".. 4", ".. Elm"))
    assert "line 10: Step “4” is never reached, so I left it out. It leads to “Oak”, “Beech”" in warnings(reading)
    assert (reading.kb.title, next(iter(reading.kb.questions))) == ("Trees by their leaves", "1")
