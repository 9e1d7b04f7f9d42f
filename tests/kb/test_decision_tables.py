"""Tables in which each row is a rule."""

import pytest

from engine.interview import Engine
from engine.moves import Answer
from kb.questions import NO, YES
from kb.resolving import resolve
from tests.kb.samples import kb_after, reading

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


def leader(kb, **answers):
    engine = Engine(resolve(kb))
    return engine.replay([Answer(key, kb.questions[key].read_typed(text)) for key, text in answers.items()]).winner


def test_a_question_that_is_left_out_is_no_condition():
    kb = reading(FLOORS, outcome="Advice", layout="rules", leave_out="Pets").kb
    assert [list(rule.conditions) for rule in kb.rules[:3]] == [["Room"]] * 3


FARES = "Age,Student,Advice\n<18,,Child\n18-64,no,Full\n18-25,yes,Youth\n65+,Doesn't matter,Free\n,,Ask"


@pytest.mark.parametrize(
    ("age", "student", "fare"),
    [
        ("17", "no", "Child"),
        ("18", "no", "Full"),
        ("25", "yes", "Youth"),
        ("26", "yes", "Ask"),
        ("64", "no", "Full"),
        ("65", "yes", "Free"),
        ("110", "no", "Free"),
    ],
)
def test_a_typed_number_meets_each_limit_as_it_is_written(age, student, fare):
    assert leader(kb_after(FARES, *RULES), Age=age, Student=student) == fare


def test_a_lone_number_is_a_band_of_its_own():
    table = "Children,Income,Advice\nmore than 2,low,Large\n1-2,low,Usual\n0,any,Nothing\n1+,high,Nothing"
    assert kb_after(table, *RULES).questions["Children"].choices == ("0", "1-2", "more than 2")


TICKETS = "Users,Workaround,Security,Advice\n,,yes,P1\n100+,no,,P1\n100+,,,P2\n10-99,,,P3\n,,,P4"


@pytest.mark.parametrize(
    ("users", "workaround", "security", "advice"),
    [("50", "yes", "yes", "P1"), ("500", "no", "no", "P1"), ("500", "yes", "no", "P2"), ("5", "no", "no", "P4")],
)
def test_the_first_rule_that_fits_may_win(users, workaround, security, advice):
    kb = kb_after(TICKETS, *RULES, "The first that fits")
    assert leader(kb, Users=users, Workaround=workaround, Security=security) == advice


def test_all_rules_that_fit_may_hold():
    assert leader(kb_after(TICKETS, *RULES, "All that fit"), Users="50", Workaround="no", Security="yes") is None


def test_a_rule_that_never_applies_is_pointed_out():
    table = "Pets,Stairs,Advice\nyes,,Vinyl\nno,,Carpet\nyes,no,Tile"
    found = reading(table, outcome="Advice", layout="rules", overlaps="first")
    assert [warning.place for warning in found.warnings] == ["line 4, column C"]


def test_each_rule_keeps_its_own_advice_and_what_follows_it_is_not_asked():
    table = """
        Age,Fever,Result,Advice,Price
        <18,no,Rest,Give child syrup,4
        18+,no,Rest,Take a tablet,4
        any,yes,Doctor,Go today,50
    """
    kb = reading(table, outcome="Result", layout="rules").kb
    child = kb.hypotheses[leader(kb, Age="9", Fever="no")]
    assert (list(kb.questions), child.advice, child.facts) == (["Age", "Fever"], "Give child syrup", {"Price": "4"})
