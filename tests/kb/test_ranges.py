"""Ranges in a key: open ones, those in two columns, and those that became dates."""

from math import inf

import pytest

from engine.explanation import far_numbers
from engine.interview import Engine
from engine.moves import Answer
from kb.questions import Between
from kb.resolving import resolve
from kb.writing import FORMATS, write
from tests.kb.samples import evidence, kb_of, reading, refusal


def test_ranges_are_brought_to_one_unit():
    key = "Bird,Length\nRobin,12–14 cm\nWren,9-10 cm\nSwift,16-17 cm\nHeron,0.9–1 {}"
    assert evidence(kb_of(key.format("m")))["Heron"] == {"Length": {"between": (90, 100)}}
    assert "can't convert “0.9–1 kg” to “cm”" in str(refusal(key.format("kg")))


def test_ranges_with_the_same_middle_get_buttons_that_part_them():
    found = reading("Tree,Height (m)\nOak,20-40\nBirch,15-25\nPine,up to 45")
    assert any(40 < value <= 45 for value in found.kb.questions["Height (m)"].values)
    assert "(a number, m)" in " ".join(found.summary)


def test_ranges_of_months_become_months():
    links = evidence(kb_of("Plant,Flowers,Hairy\nPrimrose,Mar-May,x\nHellebore,Dec to Feb,\nDaisy,all year,x"))
    assert list(links["Primrose"]["Flowers"]) == ["March", "April", "May"]
    assert list(links["Hellebore"]["Flowers"]) == ["December", "January", "February"]
    assert len(links["Daisy"]["Flowers"]) == 12


@pytest.mark.parametrize("pair", ["length_min,length_max", "Min length,Max length", "Length (from),Length (to)"])
def test_a_lowest_and_a_highest_make_one_range(pair):
    kb = kb_of(f"Bird,{pair}\nWren,9,10\nRobin,12.5,14\nHeron,90,")
    assert [links[next(iter(kb.questions))]["between"] for links in evidence(kb).values()] == [
        (9, 10),
        (12.5, 14),
        (90, None),
    ]


@pytest.mark.parametrize(("cell", "ends"), [("-5°C-20°C", (-5, 20)), ("3 °C to 8 °C", (3, 8))])
def test_a_range_may_have_its_unit_at_both_ends(cell, ends):
    assert evidence(kb_of(f"Plant,Warmth\nPea,10-15°C\nKale,{cell}"))["Kale"] == {"Warmth": {"between": ends}}


def test_ranges_that_mostly_became_dates_are_ranges_again():
    rows = "".join(f"Dog {month},2024-0{month}-12,no\n" for month in range(1, 9))
    kb = kb_of(f"Breed,Height,Barks\n{rows}Big,21-24,yes\nHuge,25-30,yes")
    assert evidence(kb)["Dog 8"]["Height"] == {"between": (8, 12)}


@pytest.mark.parametrize("header", ["Depth,", "depthmin,depthmax"])
def test_a_range_may_take_two_columns_under_one_word(header):
    rows = "Perch,2,8,yes\nPike,1,4,no\nEel,10,30,no\nCarp,3,5,yes"
    kb = kb_of(f"Species,{header},Striped\n{rows}")
    assert [links["Striped"] for links in evidence(kb).values()] == [(1,), (0,), (0,), (1,)]
    assert [next(iter(links.values())) for links in evidence(kb).values()] == [
        {"between": ends} for ends in [(2, 8), (1, 4), (10, 30), (3, 5)]
    ]


def test_ranges_that_were_saved_as_the_dates_that_they_had_become():
    links = evidence(kb_of("Species,Height\nViolet,15-May\nClover,Oct-50\nPoppy,30-60\nLupin,50-120\nRose,any"))
    assert [links[name].get("Height") for name in ("Violet", "Clover", "Rose")] == [
        {"between": (5, 15)},
        {"between": (10, 50)},
        None,
    ]


def test_an_open_range_gets_a_button_near_its_edge():
    kb = kb_of("Soil,pH,Salt (g)\nAcid,below 5.5,<2\nSaline,7-8.5,0-4\nSodic,above 8.5,4-6")
    assert all(0 <= value <= 14 for question in kb.questions.values() for value in question.values)
    assert evidence(kb)["Sodic"]["pH"]["between"][0] == 8.5


def test_a_range_may_be_open_after_its_dash():
    links = evidence(kb_of("Species,Wing (mm),Colour\nWasp,10-15,red\nHornet,20-,brown\nBee,5-8,black"))
    assert links["Hornet"]["Wing (mm)"]["between"] == (20, None)


@pytest.mark.parametrize(
    ("cell", "inside", "outside"),
    [
        ("20 or more", 900, 19),
        ("at least 1", 15, 0.5),
        ("3 or fewer", 0, 4),
        ("max 400", 1, 401),
        ("no more than 2", 1, 3),
        ("3 or higher", 4, 2),
    ],
)
def test_an_open_range_may_be_in_words(cell, inside, outside):
    kb = kb_of(f"Species,Size,Colour\nAsh,{cell},red\nElm,0.2-0.4,blue\nOak,any,red")
    low, high = kb.hypotheses["Ash"].evidence["Size"].ends
    assert low <= inside <= high
    assert not low <= outside <= high


def test_an_open_temperature_goes_below_zero():
    kb = kb_of("Problem,Night,Leaves\nFrost,below 2 °C,black\nScorch,above 22 °C,brown")
    assert (kb.questions["Night"].unit, evidence(kb)["Frost"]["Night"]["between"]) == ("°C", (None, 2))


def test_an_open_range_does_not_widen_a_lone_number():
    kb = kb_of("Species,Height (cm),Colour\nAsh,20,red\nElm,over 200,blue\nOak,5-9,red")
    assert evidence(kb)["Ash"]["Height (cm)"]["between"][1] < 40


def test_counts_stay_apart_beside_a_large_one():
    kb = kb_of("Species,Petals,Colour\nPoppy,4,red\nRose,5,red\nDaisy,more than 20,white")
    assert evidence(kb)["Poppy"]["Petals"]["between"][1] < evidence(kb)["Rose"]["Petals"]["between"][0]
    assert max(kb.questions["Petals"].values) < 40


def test_a_model_named_max_is_no_range():
    kb = kb_of("Fault,Model,Leaks\nTank,Max 400,yes\nSeal,Max 600,no\nCap,Max 400,no")
    assert kb.questions["Model"].choices == ("Max 400", "Max 600")


OPEN = "Plant,Height (cm),Night (°C)\nHolly,over 200,below 2\nViolet,5-15,5-15\nRose,50-150,10-20\nMoss,<3,over 25"


@pytest.mark.parametrize("textbook", [{}, {"ticks": "1", "something_else": "0"}])
@pytest.mark.parametrize(
    ("question", "answer", "leader"),
    [
        ("Height (cm)", 250.0, "Holly"),
        ("Height (cm)", 1e6, "Holly"),
        ("Height (cm)", Between(5000, inf), "Holly"),
        ("Height (cm)", Between(5000, 6000), "Holly"),
        ("Height (cm)", 0.01, "Moss"),
        ("Night (°C)", -70.0, "Holly"),
        ("Night (°C)", 45.0, "Moss"),
    ],
)
def test_an_open_range_fits_any_number_past_its_end(textbook, question, answer, leader):
    engine = Engine(resolve(kb_of(OPEN, **textbook)))
    step = engine.replay([Answer(question, answer)])
    assert (engine.hypotheses[step.ranking.probabilities.argmax()], far_numbers(step)) == (leader, [])


@pytest.mark.parametrize("ending", FORMATS)
def test_an_open_range_stays_open_in_a_download(ending):
    links = evidence(kb_of(write(kb_of(OPEN), ending), f"plants.{ending}"))
    assert links["Holly"] == {"Height (cm)": {"between": (200, None)}, "Night (°C)": {"between": (None, 2)}}


def test_a_range_needs_one_end():
    text = "title: T\nquestions: {n: {text: N, values: [1, 2]}}\nhypotheses: {A: {evidence: {n: {between: [~, ~]}}}}"
    assert "at least one end" in str(refusal(text, "kb.yaml"))


def test_more_than_a_count_begins_at_the_next():
    links = evidence(kb_of("Species,Needles,Bark\nScots,2,red\nMonterey,3,grey\nWeymouth,more than 3,grey"))
    assert links["Weymouth"]["Needles"] == {"between": (4, None)}


def test_the_buttons_of_open_ranges_meet_at_the_limits():
    kb = kb_of("Fault,Voltage (V)\nFlat,below 11.8\nWeak,11.8-12.4\nOvercharged,above 14.8")
    cuts = Engine(resolve(kb)).start.next.cuts
    assert (cuts[0], 12.4 <= cuts[1] <= 14.8) == (11.8, True)


def test_a_range_may_be_given_again_in_other_units():
    kb = kb_of("Plant,Height\nManzanita,3 - 20 ft(1 - 6.1 m)\nRedbud,10 - 15 ft (3 - 4.6 m)")
    assert (kb.questions["Height"].unit, evidence(kb)["Redbud"]["Height"]) == ("ft", {"between": (10, 15)})
