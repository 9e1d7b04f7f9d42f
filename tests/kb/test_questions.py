import pytest

from kb.questions import Question


@pytest.mark.parametrize(
    ("values", "typed", "meant"),
    [
        ((0, 150_000), "120,000", 120_000),
        ((0, 150_000), "4,000 km", 4_000),
        ((0, 150_000), "120 000", 120_000),
        ((0, 150_000), "4,5", 4.5),
        ((0, 5), "1,250", 1.25),
    ],
)
def test_a_comma_is_read_by_the_size_of_the_questions_numbers(values, typed, meant):
    assert Question(text="How far?", values=values, unit="km").read(typed) == meant
