"""Keys as they come when pasted from a flora or a help desk's wiki."""

import pytest

from kb.problems import KBError
from tests.keys.test_couplets import routes
from tests.keys.walking import engine_of, read_text, walk

PINES = "2a. Paired ... Pine\n2b. Single ... Spruce"
LAMP = "2. Is it lit?\n  Yes: Call us\n  No: New fuse"


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("1. Needles ... 2\n1’ Broad ... Oak\n2(1’). Paired ... Pine\n2” Single ... Spruce", "2"),
        ("1. Needles ... 2b\n1´ Broad ... Oak\n2 (1, 7). Paired ... Pine\n2‘ Single ... Spruce", "2"),
        ("1.1 Needles ... 2\n1.2 Broad ... Oak\n2.1 Paired ... Pine\n2.2 Single ... Spruce", "2"),
        ("1.1. Needles, go to 2.1\n1.2. Broad ... Oak\n2.1. Paired ... Pine\n2.2. Single ... Spruce", "2"),
        ("1.1 Needles\n  2.1 Paired ... Pine\n  2.2 Single ... Spruce\n1.2 Broad ... Oak", "2"),
        ("A. Needles\n  B. Paired ... Pine\n  BB. Single ... Spruce\nAA. Broad ... Oak", "B"),
        ("a. Needles ... b\na'. Broad ... Oak\nb. Paired ... Pine\nb'. Single ... Spruce", "b"),
        ("1 (2). Broad ... Oak\n2 (1). Needles\n3 (4). Paired ... Pine\n4 (3). Single ... Spruce", "3"),
        ("1(4) Needles\n2(3) Paired ... Pine\n3(2) Single ... Spruce\n4(1) Broad ... Oak", "2"),
    ],
)
def test_ways_to_mark_the_leads(text, second):
    assert routes(read_text(text).kb) == {"Needles": second, "Broad": "Oak", "Paired": "Pine", "Single": "Spruce"}


@pytest.mark.parametrize(
    ("wrapped", "words"),
    [
        ("Stamens usually\n10 .... 2", "Stamens usually 10"),
        ("Stamens usually\n  10..... 2", "Stamens usually 10"),
        ("Needles 13–\n25 mm .... 2", "Needles 13–25 mm"),
        ("Cones about\n5 × 2 cm .... 2", "Cones about 5 × 2 cm"),
        ("Needles ever\u00ad\ngreen .... 2", "Needles evergreen"),
    ],
)
def test_a_wrapped_lead_is_whole(wrapped, words):
    assert routes(read_text(f"1a. {wrapped}\n1b. Broad ... Oak\n{PINES}").kb)[words] == "2"


def test_in_a_key_numbered_by_decimals_a_measure_and_a_name_keep_theirs():
    kb = read_text(
        "1.1 Needles about\n2.1 mm wide ... 2.1\n1.2 Broad ... Clone 2.1\n2.1 Paired ... Pine\n2.2 Single ... Yew"
    ).kb
    assert routes(kb) == {"Needles about 2.1 mm wide": "2", "Broad": "Clone 2.1", "Paired": "Pine", "Single": "Yew"}


def test_the_answers_of_a_tree_may_be_numbered_under_their_question():
    kb = read_text("1. Is it on?\n1.1 yes: go to 2\n1.2 no: Plug in\n2. Lamp?\n2.1 Red: Call us\n2.2 Dark: Fuse").kb
    assert routes(kb) == {"Yes": "2", "No": "Plug in", "Red": "Call us", "Dark": "Fuse"}
    assert kb.questions["1"].text == "Is it on?"


@pytest.mark.parametrize("end", ["Pinaceae, 2", "(Pinaceae) 2", "2 (Pinaceae)", "Pinaceae → 2"])
def test_a_group_that_is_named_on_the_way_is_no_result(end):
    kb = read_text(f"1a. Needles ... {end}\n1b. Broad ... Oak\n{PINES}").kb
    assert list(kb.hypotheses) == ["Oak", "Pine", "Spruce"]
    assert "Pinaceae" in kb.questions["1"].label_of("a")


@pytest.mark.parametrize("end", ["Plug it in, then go to 2", "Plug it in and go to step 2.", "Go to 2 and Plug it in"])
@pytest.mark.parametrize(
    ("name", "chart"),
    [
        ("chart.txt", "1. Is it on?\n  Yes: go to 2\n  No: {}\n" + LAMP),
        ("chart.csv", 'Step,Question,Yes,No\n1,Is it on?,2,"{}"\n2,Is it lit?,Call us,New fuse'),
    ],
)
def test_a_flowchart_goes_on_after_an_instruction(name, chart, end):
    engine = engine_of(read_text(chart.format(end), name))
    assert walk(engine, {"1": "No", "2": "No"}).winner == "New fuse"
    assert engine.kb.questions["1"].label_of("No") == "No (Plug it in)"


@pytest.mark.parametrize("end", ["Open tray 2", "Ring the desk, 2", "Restart it and go to 1"])
def test_a_number_in_a_result_stays_there(end):
    assert end in read_text(f"1. Is it on?\n  Yes: go to 2\n  No: {end}\n{LAMP}").kb.hypotheses


def test_notes_under_a_lead_are_no_part_of_a_name():
    kb = read_text(
        "1a. Needles ... 2\n    Look at a young shoot.\n"
        "1b. Broad ... Quercus\n    robur\n"
        "2a. Paired ... Pinus mugo (Turra &\n    Rossi ex Bianchi)\n"
        "2b. Single ... Yew\n    Deadly poisonous, even\n    when dry."
    ).kb
    assert list(kb.hypotheses) == ["Quercus robur", "Pinus mugo (Turra & Rossi ex Bianchi)", "Yew"]
    assert kb.hypotheses["Yew"].facts == {"Notes": "Deadly poisonous, even when dry."}
    assert kb.questions["1"].help == "Needles: Look at a young shoot."


def test_a_question_may_have_any_answers():
    kb = read_text(
        "1. What is wrong?\n  Hint: ask the caller\n  Yes: go to 2\n  No: Switch on\n    Hold the button down.\n"
        "  Not sure: Look behind it\n2. Which lamp is lit?\n  Red -> Call us\n  None at all: New fuse"
    ).kb
    assert routes(kb) == {
        "Yes": "2",
        "No": "Switch on",
        "Not sure": "Look behind it",
        "Red": "Call us",
        "None at all": "New fuse",
    }
    assert kb.hypotheses["Switch on"].facts == {"Notes": "Hold the button down."}


def test_a_key_that_lost_its_dots_is_told_what_it_lacks():
    with pytest.raises(KBError, match="line 1: This lead is a dead end"):
        read_text("1a. Needles 2\n1b. Broad Oak\n2a. Paired Pine\n2b. Single Spruce")


def test_a_control_character_gets_into_no_name():
    with pytest.raises(KBError, match="line 2: There is a control character"):
        read_text(f"1a. Needles ... 2\n1b. Broad ... Oak\0\n{PINES}")
