"""Ranges in words, and numbers typed at a question whose choices are ranges."""

import pytest

from kb.questions import Question


@pytest.mark.parametrize(
    ("choices", "typed", "choice"),
    [
        (["under 18", "18 to 64", "65 and over"], "18", "18 to 64"),
        (["up to 20", "over 20"], "20", "up to 20"),
        (["< 18.5", ">= 18.5 & < 25", "25+"], "24,9", ">= 18.5 & < 25"),
        (["<6 months", "6-23 months", "2+ years"], "3 years", "2+ years"),
        (["<10 kg", "10 kg+", "something else"], "9500 g", "<10 kg"),
    ],
)
def test_a_number_picks_the_choice_that_holds_it(choices, typed, choice):
    assert Question(text="?", choices=choices).read_typed(typed) == choice


@pytest.mark.parametrize(
    ("choices", "typed"),
    [
        (["0-10", "10-20"], "10"),
        (["0-10", "20-30"], "15"),
        (["225-45", "205-55", "195-65"], "215"),
        (["<20,000", "20,000-49,999", "50,000+"], "5000"),
        (["<6 months", "2+ years"], "3"),
        (["red", "blue", "1-2"], "1"),
        (["<10 kg", "10 kg+"], "3 cm"),
    ],
)
def test_a_number_that_no_one_choice_surely_holds_is_refused(choices, typed):
    with pytest.raises(ValueError, match="not one of the choices"):
        Question(text="?", choices=choices).read_typed(typed)
