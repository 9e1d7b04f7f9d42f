import random
from math import log

import pytest
from pytest import approx

from bot.files.publishing import EXAMPLES
from engine import explanation
from engine.interview import Engine
from engine.moves import Answer
from kb.questions import NO, YES
from tests.samples import example


def test_an_answers_weight_is_its_log_likelihood_ratio():
    step = Engine(example("flu").plain()).replay([Answer("fever", YES), Answer("cough", NO), Answer("nausea", None)])
    reasons = explanation.reasons(step, 0)
    assert [(r.answer.question, r.weight) for r in reasons] == [("fever", approx(log(18))), ("cough", approx(-log(9)))]


def test_each_answer_favours_the_hypotheses_that_expect_it():
    assert explanation.favoured(Engine(example("flu").plain()).start, "fever", [0, 1]) == {YES: [0], NO: [1]}


def test_the_course_runs_from_the_prior_to_the_result():
    step = Engine(example("flu").plain()).replay([Answer("fever", YES), Answer("cough", YES)])
    assert explanation.course(step, [0])[:, 0] == approx([0.01, 0.153846, 0.620690], abs=1e-6)


@pytest.mark.parametrize("graded", [(), (3, -3)])
@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("*.yaml")))
def test_a_turning_point_is_named_exactly_when_some_changed_answer_turns_the_result(name, graded):
    engine, rng = Engine(example(name).plain()), random.Random(1)
    options = {key: question.states for key, question in engine.kb.questions.items()}

    def leader_with(step, change):
        ranking = engine.replay(engine.amended(step.moves, change)).ranking
        return ranking.leader if ranking.probabilities.any() else step.ranking.leader

    for _ in range(15):
        step = engine.start
        while step.next:
            values = options[step.next.question]
            step = step.then(Answer(step.next.question, rng.choice(values + graded if values == (YES, NO) else values)))
        point = explanation.turning_point(step, step.ranking.leader)
        reachable = {leader_with(step, Answer(key, value)) for key in step.answers for value in options[key]}
        assert (point is not None) == bool(reachable - {step.ranking.leader})
        assert point is None or leader_with(step, point.answer) == point.leader != step.ranking.leader
