from itertools import permutations

import numpy as np
from pytest import approx

from engine.fixes import expected_effort
from engine.interview import Engine
from engine.moves import Answer, Ask, Tried, Try
from kb.questions import NO, YES
from kb.resolving import resolve
from kb.schema import KBFile
from tests.benchmarks.fixing import excess


def engine_of(cost=1, **hypotheses):
    questions = {"a": {"text": "a?", "cost": cost}}
    file = KBFile(title="Fixes", model="exclusive", something_else=0, questions=questions, hypotheses=hypotheses)
    return Engine(resolve(file))


def two_faults(**options):
    slow = {"prior": 6, "fix": "Slow", "effort": 60, "evidence": {"a": 0.95}}
    return engine_of(Slow=slow, Other={"prior": 4, "fix": "Other", "effort": 50, "evidence": {"a": 0.05}}, **options)


def test_expected_effort_is_the_least_over_every_order_and_every_moment_to_give_up():
    rng = np.random.default_rng(0)
    for _ in range(20):
        chances, efforts = rng.dirichlet(np.ones(5))[:4], rng.uniform(1, 40, 4)

        def effort(order, chances=chances, efforts=efforts):
            unsolved = 1 - np.cumsum([0, *chances[list(order)]])
            return unsolved[:-1] @ efforts[list(order)] + 100 * unsolved[-1]

        least = min(effort(order) for count in range(5) for order in permutations(range(4), count))
        assert expected_effort(chances[None], np.ones(1), efforts, 100) == approx([least])


def test_a_cheap_question_comes_before_long_fixes_and_a_dear_one_does_not():
    engine = two_faults()
    assert engine.start.next == Ask("a")
    assert [engine.replay([Answer("a", value)]).next for value in (YES, NO)] == [Try("Slow"), Try("Other")]
    assert two_faults(cost=100).start.next == Try("Slow")


def test_a_failed_fix_is_strong_evidence_and_one_that_was_not_tried_is_none():
    engine = two_faults(cost=100)
    failed, untried = (engine.replay([Tried("Slow", result)]) for result in ("failed", "cannot"))
    assert failed.ranking.probabilities[0] == approx(0.6 * 0.05 / (0.6 * 0.05 + 0.4), abs=1e-3)
    assert untried.ranking.probabilities == approx([0.6, 0.4])
    assert failed.next == untried.next == Try("Other")


def test_the_textbooks_settings_offer_no_fix():
    engine = Engine(two_faults().kb.plain())
    assert engine.replay([Answer("a", YES)]).next is None


def test_the_effort_is_near_the_optimum_of_small_kbs():
    assert 0 <= np.mean([excess(seed) for seed in range(100, 103)]) < 0.05
