from math import inf

import pytest

from engine.amounts import amounts_in, interval_in
from kb.questions import Between, Question


@pytest.mark.parametrize("text", ["more than 80 degrees", "it's under 90", "50 to 85 °C", "> 85", "больше 80"])
def test_a_bound_is_never_taken_for_a_measurement(text):
    assert amounts_in(text) == []


def test_each_measurement_of_a_sentence_is_found():
    assert [amount.digits for amount in amounts_in("5 cm long and 2 cm wide")] == ["5", "2"]


@pytest.mark.parametrize(
    ("text", "interval"),
    [
        ("over 85", Between(85, inf)),
        ("It’s more than 2 m", Between(200, inf)),
        ("< 7,5", Between(-inf, 7.5)),
        ("до 30", Between(-inf, 30)),
        ("between 50 and 80 mm", Between(5, 8)),
        ("0-12", Between(0, 12)),
        *((text, None) for text in ("85", "-5", "1e3", "not over 85", "over 85 kg", "9 to 3", "over 5 and it leaks")),
    ],
)
def test_an_answer_of_bounds_alone_is_an_interval_in_the_questions_unit(text, interval):
    assert interval_in(text, Question(text="How tall?", values=(0, 100, 300), unit="cm")) == interval
