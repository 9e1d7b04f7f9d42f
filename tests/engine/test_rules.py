from itertools import product

import numpy as np
import pytest
from pytest import approx

from bot.files.loading import load
from bot.files.publishing import EXAMPLES
from engine.evaluation import Evaluation, simulated, trials
from engine.interview import Engine
from engine.moves import Answer, Ask, SetAside
from engine.policy.verdicts import Verdict
from engine.rules.activation import activate
from kb import consistency
from kb.questions import NO, YES
from kb.resolving import resolve
from kb.schema import KBFile

ACTIVATIONS = ["product", "minimum", "disjunctive", "uncertain"]
NUMBER = {"text": "How much?", "values": [0, 10, 20]}


def engine_of(rules, questions=None, hypotheses="XY", **settings):
    questions = questions or dict.fromkeys("abc", "Well?")
    hypotheses = hypotheses if isinstance(hypotheses, dict) else {name: {} for name in hypotheses}
    kb = KBFile(title="Rules", questions=questions, hypotheses=hypotheses, rules=rules, **settings)
    assert not list(consistency.faults(kb))
    return Engine(resolve(kb).plain())


def after(engine, **answers):
    return engine.replay(Answer(*pair) for pair in answers.items())


def example(name, **settings):
    return Engine(load(EXAMPLES / name, settings).plain())


def two_rules(x, y):
    """Evidential reasoning for two certain rules that disagree: each outcome gets its weight squared."""
    return approx(np.array([x * x, y * y]) / (x * x + y * y))


@pytest.mark.parametrize(
    ("activation", "degrees", "expected"),
    [
        ("uncertain", (0.6, 0.6, 0.6), 0.241966),
        ("uncertain", (0.3, 0.8, 0.9), 0.187836),
        ("uncertain", (0.3, 0.6, 0.6), 0.035282),
        ("product", (0.3, 0.8, 0.9), 0.216),
        ("minimum", (0.3, 0.8, 0.9), 0.3),
        ("disjunctive", (0.3, 0.8, 0.9), 2),
    ],
)
def test_activations_give_the_worked_numbers(activation, degrees, expected):
    assert np.exp(activate(np.log(degrees), activation)) == approx(expected, abs=1e-6)


def test_evidential_reasoning_gives_the_numbers_of_yang_and_xu():
    beliefs = {"C": 0.3, "D": 0.6}, {"D": 1}, {"D": 0.5, "E": 0.5}
    ranking = after(engine_of([{"if": {"a": "yes"}, "then": b} for b in beliefs], hypotheses="ABCDE"), a=YES).ranking
    assert ranking.probabilities == approx([0, 0, 0.077170, 0.762058, 0.135048], abs=1e-6)
    assert ranking.unassigned == approx(0.025723, abs=1e-6)


@pytest.mark.parametrize("extended", [False, True])
def test_beliefs_agree_with_desdeo(extended):
    brb = pytest.importorskip("desdeo_brb", reason="needs the peers: make peers")
    rng, values, grid = np.random.default_rng(0), NUMBER["values"], np.array(list(product(range(3), repeat=2)))
    beliefs = rng.dirichlet(np.ones(4), 9)[:, :3]  # incomplete
    thetas, deltas, spreads = rng.dirichlet(np.ones(9)), rng.random((9, 2)), rng.dirichlet(np.ones(3), (2, 9))
    rules = [
        {
            "if": {
                key: dict(zip(map(str, values), spreads[q, k], strict=True)) if extended else str(values[grid[k, q]])
                for q, key in enumerate("ab")
            },
            "then": dict(zip("XYZ", beliefs[k], strict=True)),
            "weight": thetas[k],
            "weights": dict(zip("ab", deltas[k], strict=True)),
        }
        for k in range(9)
    ]
    grades = {"X": {"utility": 0}, "Y": {"utility": 1}, "Z": {"utility": 5}}
    engine = engine_of(rules, {"a": NUMBER, "b": NUMBER}, grades, estimate={"name": "Size"})
    scales = [np.array(values, dtype=float)] * 2, np.array([0.0, 1, 5])
    base = brb.RuleBase(
        precedent_referential_values=scales[0],
        consequent_referential_values=scales[1],
        belief_degrees=beliefs,
        rule_weights=thetas,
        attribute_weights=deltas,
        **({"antecedent_beliefs": list(spreads)} if extended else {"rule_antecedent_indices": grid}),
    )
    for a, b in rng.uniform(-3, 23, (20, 2)):
        ours, theirs = after(engine, a=a, b=b).ranking, brb.BRBModel(*scales, base).predict(np.array([[a, b]]))
        assert ours.probabilities == approx(theirs.combined_belief_degrees[0], abs=1e-6)
        assert ours.estimate.value == approx(theirs.output[0], abs=1e-6)


@pytest.mark.parametrize(("number", "x", "y"), [(2.5, 0.75, 0.25), (-4.0, 1, 0), (10.0, 0, 1), (99.0, 0, 1)])
def test_a_number_is_shared_between_referential_values_and_clamped_outside(number, x, y):
    engine = engine_of([{"if": {"n": "0"}, "then": "X"}, {"if": {"n": "10.."}, "then": "Y"}], {"n": NUMBER})
    assert after(engine, n=number).ranking.probabilities == two_rules(x, y)


def test_an_extended_condition_matches_by_distance():
    rules = [{"if": {"n": {"0": 0.5, "20": 0.5}}, "then": "X"}, {"if": {"n": "10"}, "then": "Y"}]
    matching = 1 - np.linalg.norm(np.array([0.8, 0.2, 0]) - [0.5, 0, 0.5]) / np.sqrt(2)
    assert after(engine_of(rules, {"n": NUMBER}), n=2.0).ranking.probabilities == two_rules(matching, 0.2)


def test_a_graded_answer_matches_in_part_and_weights_count():
    rules = [{"if": {"a": "no", "b": "yes"}, "then": "X", "weight": 3}, {"if": {"a": "yes"}, "then": "Y"}]
    engine = engine_of(rules, {"a": "A?", "b": {"text": "B?", "weight": 2}})
    assert after(engine, a=3).ranking.probabilities == two_rules(3 * 0.4**0.5, 1)


def test_an_or_rule_sums_its_matches_and_waits_for_its_open_conditions():
    engine = engine_of([{"if_any": {"a": "yes", "b": "yes"}, "then": "X"}, {"if": {"c": "yes"}, "then": "Y"}])
    assert after(engine, a=YES, b=YES, c=YES).ranking.probabilities == two_rules(2, 1)
    assert after(engine, a=NO, c=NO).next == Ask("b")
    assert after(engine, a=NO, c=NO, b=NO).verdict is Verdict.RULED_OUT


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_no_rule_firing_is_an_honest_result(activation):
    engine = engine_of([{"if": {"a": "yes", "b": "yes"}, "then": "X"}], activation=activation)
    assert list(engine.start.ranking.probabilities) == [1, 0]
    step = after(engine, a=NO, b=NO)
    assert (list(step.ranking.probabilities), step.verdict, step.next) == ([0, 0], Verdict.RULED_OUT, None)


def test_uncertain_activation_survives_many_attributes():
    questions = {f"q{q}": NUMBER for q in range(60)}
    rules = [{"if": dict.fromkeys(questions, value), "then": name} for value, name in (("0", "X"), ("10", "Y"))]
    ranking = after(engine_of(rules, questions, activation="uncertain"), **dict.fromkeys(questions, 6.0)).ranking
    assert ranking.probabilities == approx([0, 1])


def test_the_last_rule_standing_is_still_checked():
    engine = engine_of([{"if": {"a": "yes", "b": "yes"}, "then": "X"}, {"if": {"c": "yes"}, "then": "Y"}])
    assert after(engine, c=NO, a=YES).next == Ask("b")


def test_a_question_that_cannot_change_the_verdict_is_not_asked():
    table = {("yes", "yes"): "X", ("yes", "no"): "X", ("no", "yes"): "Y", ("no", "no"): "Z"}
    engine = engine_of([{"if": {"a": a, "b": b}, "then": name} for (a, b), name in table.items()], hypotheses="XYZ")
    assert engine.start.prices == approx([1, 0.5, 0], abs=0.06)  # bits
    assert list(engine.model.used) == [True, True, False]
    assert (engine.start.next, after(engine, a=YES).next, after(engine, a=NO).next) == (Ask("a"), None, Ask("b"))


def test_unassigned_belief_makes_a_numeric_outcome_an_interval():
    grades = {"Low": {"utility": 0}, "Middle": {"utility": 4}, "High": {"utility": 10}}
    engine = engine_of([{"if": {"a": "yes"}, "then": {"Middle": 0.8}}], hypotheses=grades, estimate={"name": "Size"})
    assert after(engine, a=YES).ranking.estimate == approx((4.2, 3.2, 5.2))
    assert after(engine, a=NO).ranking.estimate is None


def test_setting_the_leader_aside_lets_faint_rules_speak():
    rules = [{"if": {"a": "yes"}, "then": "X"}, {"if": {"a": "no"}, "then": {"X": 0.5, "Y": 0.25, "Z": 0.25}}]
    step = after(engine_of(rules, hypotheses="XYZ", answer_error=0.001), a=YES).then(SetAside("X"))
    assert step.ranking.probabilities == approx([0, 0.5, 0.5])
    assert step.then(SetAside("Y")).then(SetAside("Z")).verdict is Verdict.RULED_OUT


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_beliefs_always_make_a_whole_in_any_order(activation):
    engine = example("sourdough.yaml", activation=activation)
    for case in simulated(engine, 30):
        answers = [Answer(*pair) for pair in case.answers.items()]
        ranking, backwards = engine.replay(answers).ranking, engine.replay(answers[::-1]).ranking
        assert ranking.probabilities.min() >= 0
        assert ranking.probabilities.sum() + ranking.unassigned == approx(1)
        assert backwards.probabilities == approx(ranking.probabilities)


def test_the_sourdough_example_finds_a_weak_starter_in_three_questions():
    engine = example("sourdough.yaml")
    step, answers = engine.start, {"crumb": "Tight and heavy all over", "shape": "Small and round", "starter": NO}
    while step.next:
        step = step.then(Answer(step.next.question, answers[step.next.question]))
    assert engine.hypotheses[step.ranking.leader] == "Weak starter"


def test_the_iris_example_names_its_flowers_from_about_two_measurements():
    engine = example("iris.yaml")
    run = Evaluation.of(trials(engine, simulated(engine, 100, evenly=True)))
    assert run.accuracy > 0.93
    assert run.questions < 2.5
