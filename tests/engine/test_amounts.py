import pytest

from engine.amounts import amounts_in


@pytest.mark.parametrize("text", ["more than 80 degrees", "it's under 90", "50 to 85 °C", "> 85", "больше 80"])
def test_a_bound_is_never_taken_for_a_measurement(text):
    assert amounts_in(text) == []


def test_each_measurement_of_a_sentence_is_found():
    assert [amount.digits for amount in amounts_in("5 cm long and 2 cm wide")] == ["5", "2"]
