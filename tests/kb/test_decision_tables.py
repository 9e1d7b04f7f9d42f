"""Tables in which each row is a rule."""

import pytest

from engine.interview import Engine
from engine.moves import Answer
from kb.resolving import resolve
from tests.kb.samples import answered, kb_after, kb_of, reading, refusal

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
        ("kitchen", "no", "up to 20", "Vinyl"),
        ("bedroom", "no", "over 20", "Carpet"),
        ("bedroom", "yes", "up to 20", "Vinyl"),
        ("bathroom", "yes", "up to 20", "Tile"),
        ("hall", "no", "up to 20", "Tile"),
        ("hall", "no", "over 20", "Parquet"),
        ("hall", "yes", "over 20", "Vinyl"),
    ],
)
def test_the_rule_that_the_answers_meet_gives_the_result(room, pets, area, advice):
    assert leader(kb_after(FLOORS, *RULES), **{"Room": room, "Pets": pets, "Area (m2)": area}) == advice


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
    assert leader(kb_after(FARES, RULES[1]), Age=age, Student=student) == fare


def test_a_lone_number_is_a_band_of_its_own():
    table = "Children,Income,Advice\nmore than 2,low,Large\n1-2,low,Usual\n0,any,Nothing\n1+,high,Nothing"
    assert list(kb_after(table, *RULES).questions["Children"].labels.values()) == ["0", "1-2", "more than 2"]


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


@pytest.mark.parametrize(
    ("cells", "typed", "advice"),
    [
        (["<20,000", "20,000-49,999", "50,000+"], "5000", "A"),
        (["<20,000", "20,000-49,999", "50,000+"], "25 000", "B"),
        (["under $600", "$600-$999", "$1000 or more"], "$999.5", "B"),
        (["under 12 months", "1-5 years", "6 years and over"], "5.5 years", "B"),
        (["<38", "38-39.9", ">=40"], "39.95", "B"),
        (["-5 to 5", "5 to 15", "over 15"], "5", "B"),
        (["under 2 kg", "2-30 kg", "over 30 kg"], "500 g", "A"),
    ],
)
def test_limits_may_be_written_in_many_ways(cells, typed, advice):
    rows = "".join(f'"{cell}",{"no" if name == "C" else ""},{name}\n' for cell, name in zip(cells, "ABC", strict=True))
    assert leader(reading(f"Size,Old,Advice\n{rows}", outcome="Advice", layout="rules").kb, Size=typed) == advice


@pytest.mark.parametrize(("country", "age", "advice"), [("France", "30", "Abroad"), ("UK", "30", "Ask")])
def test_a_condition_may_be_denied_and_a_row_may_say_otherwise(country, age, advice):
    table = "Country,Age,Advice\nUK,<18,Young\nFrance,<18,Jeune\nnot UK,18+,Abroad\notherwise,else,Ask"
    assert leader(reading(table, outcome="Advice", layout="rules").kb, Country=country, Age=age) == advice


def test_a_dose_that_is_words_in_one_row_is_not_estimated_unasked():
    table = (
        "Age,Weight,Dose\n<3 months,,See a doctor\n3-11 months,,2.5 ml\n1-5 years,<15 kg,5 ml\n1-5 years,15 kg+,7.5 ml"
    )
    assert leader(kb_after(table, "Find “Dose”", RULES[1]), Age="2 months") == "See a doctor"


def test_what_a_rule_says_to_do_is_advice_and_nothing_to_try():
    kb = reading(
        "Pain,Fever,Level,What to do\nyes,,Urgent,Call now\nno,yes,Mild,Rest", outcome="Level", layout="rules"
    ).kb
    assert [(h.advice, h.fix) for h in kb.hypotheses.values()] == [("Call now", ""), ("Rest", "")]


def test_a_rules_only_condition_has_to_be_asked():
    error = refusal(TICKETS, outcome="Advice", layout="rules", overlaps="first", leave_out="Security")
    assert "This rule has no condition but “Security”" in str(error)


def test_a_true_gap_between_fractions_belongs_to_no_rule():
    kb = reading("Size,Old,Advice\n0.5-1,,A\n2-3,no,B", outcome="Advice", layout="rules").kb
    assert kb.questions["Size"].read_typed("1.5") not in {
        *kb.rules[0].conditions["Size"],
        *kb.rules[1].conditions["Size"],
    }


def test_too_many_rules_are_refused_with_the_limit():
    table = "Size,Old,Advice\n" + "big,no,A\nsmall,yes,B\n" * 501
    assert "limit of 1,000 rules" in str(refusal(table, outcome="Advice", layout="rules"))


def test_every_limit_of_a_long_table_is_read():
    rows = "".join(f"{10 * n}-{10 * n + 9},{'yes' if n % 2 else 'no'},Box {n % 7}\n" for n in range(230))
    kb = reading(f"Size,Old,Advice\n{rows}", outcome="Advice", layout="rules").kb
    assert kb.rules[-1].conditions == {"Size": ("≥ 2290, ≤ 2299",), "Old": ("yes",)}


def test_advice_that_differs_only_at_its_end_stays_with_its_rule():
    opening = "Rest at home and drink plenty of water for the next three days and take "
    table = f"Age,Fever,Result,Advice\n<18,no,Rest,{opening}syrup\n18+,no,Rest,{opening}a tablet\nany,yes,Doctor,Go"
    kb = reading(table, outcome="Result", layout="rules").kb
    assert kb.hypotheses[leader(kb, Age="9", Fever="no")].advice == f"{opening}syrup"


def test_a_condition_headed_customer_is_not_dropped_unasked():
    table = "Country,Customer,Decision\nUK,,VAT\nEU,Business,Reverse\nEU,Consumer,IOSS"
    kb = kb_of(table, **answered(table, "No: ask it", layout="rules", outcome="Decision"))
    assert leader(kb, Country="EU", Customer="Consumer") == "IOSS"


def test_numbered_rules_are_not_taken_for_a_chart_of_their_first_condition():
    table = "Rule,Season,Guests,Dish\n1,dry,<=8,Ribs\n2,cold,<=8,Pie\n3,wet,<=4,Steak\n4,wet,5-8,Stew\n5,hot,-,Egg"
    kb = kb_after(table, "Find “Dish”", "The other columns. Each row is a rule")
    assert list(kb.questions) == ["Season", "Guests"]
