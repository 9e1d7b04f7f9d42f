"""Tables in which each row is a rule."""

import pytest

from engine.interview import Engine
from engine.moves import Answer
from kb.questions import NO, YES
from kb.resolving import resolve
from tests.kb.samples import answered, kb_after, reading

FLOORS = """
    Room,Pets,Area (m2),Advice
    kitchen,,,Vinyl
    bedroom,no,any,Carpet
    bedroom,yes,,Vinyl
    hall; bathroom,yes; no,up to 20,Tile
    hall,no,over 20,Parquet
    hall,yes,over 20,Vinyl
"""
RULES = ("Find “Advice”", "The other columns. Each row is a rule")


@pytest.mark.parametrize(
    ("room", "pets", "area", "advice"),
    [
        ("kitchen", NO, "up to 20", "Vinyl"),
        ("bedroom", NO, "over 20", "Carpet"),
        ("bedroom", YES, "up to 20", "Vinyl"),
        ("bathroom", YES, "up to 20", "Tile"),
        ("hall", NO, "up to 20", "Tile"),
        ("hall", NO, "over 20", "Parquet"),
        ("hall", YES, "over 20", "Vinyl"),
    ],
)
def test_the_rule_that_the_answers_meet_gives_the_result(room, pets, area, advice):
    engine = Engine(resolve(kb_after(FLOORS, *RULES)))
    assert engine.replay([Answer("Room", room), Answer("Pets", pets), Answer("Area (m2)", area)]).winner == advice


def test_a_rule_with_no_condition_is_pointed_out():
    table = FLOORS.rstrip() + "\n    ,,,Concrete"
    found = reading(table, **answered(table, RULES[1], outcome="Advice"))
    assert (len(found.kb.rules), [warning.place for warning in found.warnings]) == (6, ["line 8, column D"])


def test_a_question_that_is_left_out_is_no_condition():
    kb = reading(FLOORS, outcome="Advice", layout="rules", leave_out="Pets").kb
    assert [list(rule.conditions) for rule in kb.rules[:3]] == [["Room"]] * 3


def test_limits_that_overlap_become_bands():
    table = "Age,Student,Advice\n0-17,,Child fare\n18-64,no,Full fare\n18-25,yes,Child fare\n65+,any,Free"
    kb = reading(table, outcome="Advice", layout="rules").kb
    assert kb.questions["Age"].choices == ("0-17", "18-25", "25–64", "65+")
    assert kb.rules[1].conditions == {"Age": ("18-25", "25–64"), "Student": ("no",)}
