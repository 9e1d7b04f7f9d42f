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


@pytest.mark.parametrize(
    ("values", "unit", "typed", "meant"),
    [
        ((0, 100), "", "97%", 97),
        ((0, 100), "", "0.5 %", 0.5),
        ((0, 100), "", "150%", 150),
        ((0, 1), "", "97%", 0.97),
        ((0, 1), "", "1%", 0.01),
        ((0, 5), "%", "2 percent", 2),
        ((0, 20), "cm", "50 mm", 5),
        ((0, 20), "cm", "50мм", 5),
        ((0, 20), "厘米", "50毫米", 5),
        ((0, 20), "m", "50 cm", 0.5),
        ((0, 200), "cm", "5 ft 10 in", 177.8),
        ((0, 5000), "g", "1.250 kg", 1250),
        ((0, 5), "кг", "3斤", 1.5),
        ((0, 5), "l", "330 cm³", 0.33),
        ((0, 200), "min", "1 h 30 min", 90),
        ((0, 200), "мес", "2 г.", 24),
        ((35, 42), "°C", "98.6 °F", 37),
        ((35, 42), "°C", "37,5 градусов", 37.5),
        ((35, 42), "°C", "37.125", 37.125),
        ((-50, 50), "°F", "-40℃", -40),
        ((0, 4), "bar", "250 kPa", 2.5),
        ((90, 110), "kPa", "1 атм", 101.325),
        ((0, 5000), "$", "$1,200", 1200),
        ((0, 9), "mg/m3", "4 mg/m³", 4),
    ],
)
def test_a_number_is_read_in_the_questions_terms(values, unit, typed, meant):
    question = Question(text="How much?", values=values, unit=unit)
    assert question.read_typed(typed) == question.read(typed) == pytest.approx(meant)


@pytest.mark.parametrize(
    ("values", "typed", "readings"),
    [
        ((0, 2000), "25,000", "25 or 25000"),
        ((0, 2000), "25.000", "25 or 25000"),
        ((0, 2000), "1.234", "1.2340 or 1234"),
        ((0, 5), "2%", "0.02 or 2"),
    ],
)
def test_a_doubtful_number_gets_both_readings_in_a_form_that_can_be_typed_back(values, typed, readings):
    question = Question(text="How much?", values=values)
    with pytest.raises(ValueError, match=f"could be {readings}"):
        question.read_typed(typed)
    assert all(question.read_typed(text) == float(text) for text in readings.split(" or "))


def test_a_range_settles_a_doubt():
    assert Question(text="How far?", values=(100, 2000), range=(100, 50_000)).read_typed("25.000") == 25_000


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("5 kg", "in cm, and can't convert “kg”"),
        ("5%", "can't convert “%”"),
        ("5 cm 6 cm", "I need a number here"),
        ("5-6", "I need a number here"),
        ("1e308 km", "can't convert"),
    ],
)
def test_what_is_no_length_is_refused(typed, message):
    with pytest.raises(ValueError, match=message):
        Question(text="How long?", values=(0, 20), unit="cm").read_typed(typed)


@pytest.mark.parametrize(
    ("values", "cell", "number"),
    [((0.1, 0.95), "10%", 0.1), ((0.02, 2.5), "2%", 0.02), ((1, 2000), "25.000", 25), ((1, 2000), "25,000", 25)],
)
def test_a_stored_case_keeps_the_number_that_it_was_learnt_with(values, cell, number):
    assert Question(text="How much?", values=values).read(cell) == number


@pytest.mark.parametrize(
    ("unit", "condition", "inside", "outside"),
    [("", "90%..", 95, 50), ("", "40..60%", 50, 20), ("cm", "50..80 mm", 6, 60), ("m", "..0.05 km", 50, 51)],
)
def test_a_condition_is_read_like_an_answer(unit, condition, inside, outside):
    question = Question(text="How much?", values=(0, 100), unit=unit)
    assert question.meets(inside, condition)
    assert not question.meets(outside, condition)
