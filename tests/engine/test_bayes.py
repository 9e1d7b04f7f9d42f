"""The textbooks' worked numbers, and agreement with plain arithmetic on random KBs."""

from itertools import product
from math import log2, prod, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from engine.interview import Engine
from engine.moves import Answer, Ask
from kb.questions import NO, YES
from tests.samples import example, written

seeded = settings(derandomize=True, deadline=None, max_examples=60)
KEYS = ("a", "b", "c", "d")


def after(kb, **answers):
    return Engine(kb.plain()).replay(Answer(*pair) for pair in answers.items())


def chances(kb, **answers):
    return after(kb, **answers).ranking.probabilities.tolist()


def test_flu_rises_as_in_the_textbook():
    answers = [("fever", YES), ("cough", YES), ("stomach", NO), ("nausea", NO), ("headache", YES)]
    flu = [chances(example("flu"), **dict(answers[:count]))[0] for count in range(1, 6)]
    assert flu == approx([0.153846, 0.620690, 0.890110, 0.974668, 0.996762], abs=1e-6)


def test_poisoning_falls_after_the_first_answer():
    assert chances(example("flu"), fever=YES)[1] == approx(0.000561, abs=1e-6)


def test_static_prices_are_the_textbooks():
    assert after(example("flu", price="static")).prices == approx([1.7, 1.58, 1.6, 1.5, 1.4])


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [("grains", YES, 0.091743), ("quartz", YES, 0.038835), ("grains", NO, 0), ("quartz", NO, 0.002519)],
)
def test_granite_after_one_answer(key, value, expected):
    assert chances(example("granite"), **{key: value}) == approx([expected], abs=1e-6)


def test_tin_posteriors():
    assert chances(example("tin"), geological=YES) == approx([0.3529, 0.4706, 0.1765], abs=1e-4)
    everything = chances(example("tin"), geological=YES, geochemical=YES, geophysical=YES)
    assert everything == approx([0.37004, 0.61674, 0.01322], abs=1e-5)


def test_tin_prices_ask_the_second_question_first():
    step = after(example("tin"))
    assert step.prices == approx([0.7240, 1.4, 0.8929], abs=1e-4)
    assert step.next == Ask("geochemical")


def test_tin_prices_as_printed_take_the_second_column_for_p_of_no():
    columns = {"e1": ((0.6, 0.8, 0.3), (0.5, 0.1, 0.9)), "e2": ((0.8, 1, 0.2), (0.5, 0.2, 1))}
    columns["e3"] = (0.7, 0.7, 0.2), (0.4, 0.4, 0.7)
    rows = {f"H{h}": (0.1, {k: {"yes": yes[h], "no": no[h]} for k, (yes, no) in columns.items()}) for h in range(3)}
    questions = {key: {"text": key, "choices": ["yes", "no"]} for key in columns}
    step = after(written(rows, questions, model="exclusive", price="naylor"))
    assert step.prices == approx([0.847, 0.976, 0.683], abs=1e-3)
    assert step.next == Ask("e2")


def test_a_graded_answer_goes_part_of_the_way():
    assert chances(example("flu"), fever=3)[0] == approx(0.4 * 0.01 + 0.6 * 0.153846, abs=1e-6)
    assert chances(example("tin"), geological=-1) == approx([0.8 / 3 + 0.2 * p / 1.3 for p in (0.4, 0.2, 0.7)])


def test_likelihood_ratios_multiply_the_odds():
    kb = written({"H": (0.2, {"a": {"ls": 8, "ln": 0.25}})})
    assert chances(kb, a=YES) == approx([2 / 3])
    assert chances(kb, a=NO) == approx([1 / 17])


def test_a_missing_p_minus_is_the_others_weighted_mean():
    kb = written({"H": (0.1, {"a": 0.9}), "I": (0.3, {"a": 0.2}), "J": (0.1, {"a": 0.6})})
    assert chances(kb, a=YES)[0] == approx(0.09 / (0.09 + 0.9 * 0.3))


def test_a_p_minus_of_zero_makes_nothing_certain():
    assert chances(written({"H": (0.01, {"a": (0.5, 0)})}), a=YES) == approx([0.005 / (0.005 + 0.99 * 0.001)])


def test_a_choice_uses_its_own_pair():
    evidence = {"onset": {"suddenly": (0.8, 0.4), "gradually": (0.2, 0.6)}}
    kb = written({"H": (0.5, evidence)}, {"onset": {"text": "How?", "choices": ["suddenly", "gradually"]}})
    assert chances(kb, onset="gradually") == approx([0.25])


def test_a_number_fits_every_range_that_holds_it_ends_included():
    rows = {"Low": (1, {"n": {"between": (5, 15)}}), "High": (1, {"n": {"between": (10, 30)}})}
    kb = written(rows, {"n": {"text": "How tall?", "values": [5, 30]}}, model="exclusive")
    fitting = [[p > 0 for p in chances(kb, n=x)] for x in (4.9, 5.0, 12.0, 15.0, 15.1)]
    assert fitting == [[False, False], [True, False], [True, True], [True, True], [False, True]]


def test_answer_error_keeps_a_contradicted_hypothesis_alive():
    kb = written({"H": (1, {"a": 1}), "I": (1, {"a": 0})}, model="exclusive", answer_error=0.1)
    assert chances(kb, a=NO) == approx([0.1, 0.9])


def test_information_is_the_mutual_information_under_root_priors():
    def entropy(p):
        return -p * log2(p) - (1 - p) * log2(1 - p)

    kb = written({"H": (0.8, {"a": 0.9}), "I": (0.2, {"a": 0.3})}, model="exclusive")
    w = sqrt(0.8) / (sqrt(0.8) + sqrt(0.2))
    expected = entropy(w * 0.9 + (1 - w) * 0.3) - w * entropy(0.9) - (1 - w) * entropy(0.3)
    assert after(kb).prices == approx([expected])


def tables(p):
    links = st.dictionaries(st.sampled_from(KEYS), st.tuples(p, p), min_size=1)
    rows = st.lists(st.tuples(st.floats(0.001, 0.999), links), min_size=1, max_size=4)
    return rows.map(lambda rows: {f"H{h}": row for h, row in enumerate(rows)})


def random_kb(rows, **options):
    return written(rows, {key: key for key in KEYS}, **options)


def brute_force(rows, answers, model):
    def chance(p, value):
        return p if value == YES else 1 - p

    if model == "exclusive":
        joint = [p * prod(chance(e.get(k, (0.01,))[0], v) for k, v in answers) for p, e in rows.values()]
        return [value / sum(joint) for value in joint]
    holds = [p * prod(chance(e[k][0], v) for k, v in answers if k in e) for p, e in rows.values()]
    fails = [(1 - p) * prod(chance(e[k][1], v) for k, v in answers if k in e) for p, e in rows.values()]
    return [a / (a + b) for a, b in zip(holds, fails, strict=True)]


models = st.sampled_from(["independent", "exclusive"])
ordinary = tables(st.floats(0.01, 0.99))
full_answers = st.dictionaries(st.sampled_from(KEYS), st.sampled_from([YES, NO])).map(lambda d: list(d.items()))


@seeded
@given(ordinary, models, full_answers.flatmap(st.permutations))
def test_yes_and_no_in_any_order_equal_brute_force(rows, model, answers):
    assert chances(random_kb(rows, model=model), **dict(answers)) == approx(brute_force(rows, sorted(answers), model))


@seeded
@given(ordinary, models, full_answers)
def test_naylor_prices_equal_brute_force(rows, model, answers):
    step = after(random_kb(rows, model=model, price="naylor", stop="all"), **dict(answers))
    for q in np.flatnonzero(step.askable):
        yes, no = (
            np.array(brute_force(rows, [*answers, (step.engine.questions[q], value)], model)) for value in (YES, NO)
        )
        assert step.prices[q] == approx(abs(yes - no).sum(), abs=1e-9)


@seeded
@given(ordinary, models, full_answers)
def test_bounds_stop_only_when_no_answers_could_change_the_leader(rows, model, answers):
    step = after(random_kb(rows, model=model, stop="bounds"), **dict(answers))
    rest = [key for key in KEYS if key not in dict(answers)]
    if step.next is None:
        for values in product((YES, NO), repeat=len(rest)):
            final = brute_force(rows, [*answers, *zip(rest, values, strict=True)], model)
            assert step.further is None or final[step.ranking.leader] == approx(max(final))


@seeded
@given(
    tables(st.sampled_from([0, 0.001, 0.5, 0.9, 1])),
    models,
    st.sampled_from(["information", "naylor", "static"]),
    st.sampled_from(["stable", "bounds", "thresholds", "all"]),
    st.lists(st.sampled_from([5, -5, 3, -1, None]), min_size=4, max_size=4),
)
def test_extreme_numbers_give_probabilities_and_prices_never_nan(rows, model, price, stop, values):
    step = Engine(random_kb(rows, model=model, price=price, stop=stop).plain()).start
    for key, value in zip(KEYS, values, strict=True):
        before, step = step, step.then(Answer(key, value))
        p = step.ranking.probabilities
        assert ((p >= 0) & (p <= 1)).all()
        assert np.isfinite(step.prices).all()
        assert not step.next or step.next.question not in step.answers
        assert value is not None or (p == before.ranking.probabilities).all()
        assert model == "independent" or not p.any() or p.sum() == approx(1)
