"""The interview on a KB's own figures, one question at a time."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from pytest import approx

from engine.interview import Engine
from engine.moves import Answer, Ask, SetAside
from engine.policy import prompts
from engine.policy.verdicts import Verdict
from kb.questions import NO, YES
from kb.reading import read
from kb.resolving import resolve
from tests.samples import example, generated, written


def interview(kb, answer):
    step = Engine(kb.plain()).start
    while step.next:
        step = step.then(Answer(step.next.question, answer(step.next.question)))
    return step


TWO_FAULTS = {
    "Leak": (0.1, {"a": (0.95, 0.02), "b": (0.95, 0.02)}),
    "Fuse": (0.1, {"c": (0.95, 0.02), "d": (0.95, 0.02)}),
}


def test_a_single_hypothesis_gets_all_its_questions():
    step = interview(example("granite"), lambda key: YES)
    assert set(step.answers) == {"grains", "quartz"}


def test_a_prior_of_almost_one_is_still_put_to_the_test():
    step = interview(written({"H": (0.999, {"a": (0.9999, 0.01), "b": (0.9999, 0.01)})}), lambda key: NO)
    assert step.answers
    assert step.verdict is Verdict.NO_MATCH


def test_two_faults_at_once_are_both_found():
    step = interview(written(TWO_FAULTS), lambda key: YES)
    assert step.ranking.probabilities.min() > 0.5


def test_no_to_everything_is_no_match():
    assert interview(written(TWO_FAULTS), lambda key: NO).verdict is Verdict.NO_MATCH


def test_five_unknowns_pause_with_no_winner():
    step = interview(generated(20, 30), lambda key: None)
    assert (len(step.answers), step.verdict) == (5, Verdict.NO_EVIDENCE)
    assert step.further is not None


def test_contradictory_answers_end_the_interview():
    kb = written({"H": (1, {"a": 1, "b": 0.5}), "I": (1, {"a": 1, "b": 0.1})}, model="exclusive")
    step = Engine(kb.plain()).start.then(Answer("a", NO))
    assert (step.verdict, step.further) == (Verdict.RULED_OUT, None)


def test_thresholds_stop_at_accept():
    truth = {"fever": YES, "cough": YES, "stomach": NO, "nausea": NO, "headache": YES}
    step = interview(example("flu", price="static", stop="thresholds"), truth.get)
    assert list(step.answers) == ["fever", "cough", "stomach", "nausea"]  # 0.9747 is the first over 0.95


def test_an_unused_question_is_never_asked():
    assert "idle" not in interview(written(TWO_FAULTS, {"idle": "Idle?"}, stop="all"), lambda key: NO).answers


def test_ties_go_to_the_files_order_and_cost_breaks_them():
    assert Engine(written(TWO_FAULTS).plain()).start.next == Ask("a")
    assert Engine(written(TWO_FAULTS, {"a": {"text": "a", "cost": 2}}).plain()).start.next == Ask("b")


def test_a_gate_is_asked_for_the_sake_of_what_it_unlocks():
    gated = {"gate": "Gate?", "a": {"text": "a", "ask_if": {"gate": "yes"}}, "b": {"text": "b", "ask_if": {"a": "yes"}}}
    kb = written({"Leak": TWO_FAULTS["Leak"]}, gated, stop="all")
    assert list(interview(kb, lambda key: 3).answers) == ["gate", "a", "b"]
    assert list(interview(kb, lambda key: NO).answers) == ["gate"]
    assert Engine(kb.plain()).amended(tuple(Answer(key, YES) for key in ("gate", "a", "b")), Answer("gate", NO)) == (
        Answer("gate", NO, again=True),
    )


def test_a_red_flag_that_no_hypothesis_uses_is_asked_first():
    kb = written(TWO_FAULTS, {"fire": {"text": "Fire?", "red_flags": {"yes": "Get out."}}})
    step = interview(kb, lambda key: YES)
    assert (step.moves[0].question, step.red_flags) == ("fire", ["Get out."])


def test_a_red_flag_is_asked_before_any_ending_with_what_it_waits_for():
    rows = {"H": (1, {"a": 0.999, "b": 0.02}), "I": (1, {"a": 0.001, "b": 0.01})}
    flagged = {"gate": "Gate?", "b": {"text": "b", "ask_if": {"gate": "yes"}, "red_flags": {"yes": "Get out."}}}
    assert list(interview(written(rows, model="exclusive"), lambda key: YES).answers) == ["a"]
    assert list(interview(written(rows, flagged, model="exclusive"), lambda key: YES).answers) == ["a", "gate", "b"]


def test_a_first_question_brings_its_gate_forward():
    gated = {"gate": "Gate?", "d": {"text": "d", "first": True, "cost": 9, "ask_if": {"gate": "yes"}}}
    assert list(interview(written(TWO_FAULTS, gated), lambda key: YES).answers)[:2] == ["gate", "d"]


def test_twins_and_an_unchecked_leader_are_not_winners():
    twins = written({"Edible": (0.2, {"a": (0.9, 0.05)}), "Deadly": (0.2, {"a": (0.9, 0.05)})})
    assert interview(twins, lambda key: YES).winner is None
    unchecked = written({"Common": (0.6, {"a": (0.9, 0.1)}), "Rare": (0.1, {"b": (0.9, 0.1)})})
    assert interview(unchecked, {"a": None, "b": NO}.get).verdict is Verdict.NO_EVIDENCE


def test_setting_the_leader_aside_shares_out_its_probability():
    step = Engine(example("tin")).replay([Answer("geological", YES), SetAside("Exposed, eroded tin ore")])
    assert step.ranking.probabilities.round(4).tolist() == [0.6667, 0, 0.3333]


def test_the_last_rule_standing_wins_only_if_an_answer_meets_it():
    rules = [{"if_any": {"a": "yes", "b": "yes"}, "then": "X"}, {"if": {"c": "yes"}, "then": "Y"}]
    kb = written({"X": (None, {}), "Y": (None, {})}, {key: key for key in "abc"}, rules=rules)
    assert interview(kb, {"a": NO, "b": None, "c": NO}.get).verdict is Verdict.NO_EVIDENCE
    assert interview(kb, {"a": NO, "b": YES, "c": NO}.get).winner == "X"


def test_three_cases_give_no_certainty():
    cases = [("yes", "X"), ("no", "Y"), ("no", "Y")]
    kb = written({"X": (None, {}), "Y": (None, {})}, {"a": "a"}, cases=cases, model="rules")
    assert interview(kb, lambda key: YES).ranking.probabilities.tolist() == approx([5 / 6, 1 / 6])


def test_of_two_that_are_nearly_certain_the_one_with_far_higher_odds_wins():
    kb = written({"Sure": (0.5, {"a": (0.999, 0.001)}), "Likely": (0.5, {"a": (0.97, 0.03)})})
    assert interview(kb, lambda key: YES).winner == "Sure"


def test_a_step_that_is_being_worked_out_in_a_thread_holds_up_no_other(monkeypatch):
    slow, quick = Engine(example("flu")).start, Engine(example("car")).start
    begun, finished, choose = threading.Event(), threading.Event(), prompts.next_prompt

    def next_prompt(step):
        if step is slow:
            begun.set()
            assert finished.wait(10)
        return choose(step)

    monkeypatch.setattr(prompts, "next_prompt", next_prompt)
    with ThreadPoolExecutor() as pool:
        working = pool.submit(lambda: slow.next)
        begun.wait(10)
        assert quick.next
        finished.set()
        assert working.result()


@pytest.mark.parametrize(("extra", "has_taxa"), [("Advice", True), ("Fix", False)])
def test_a_manual_with_notes_is_no_key(extra, has_taxa):
    table = f"Fault,Symptom,Notes,{extra}\nFan,Loud,At the back,Oil it\nHose,Wet,Under the tank,Tape it"
    assert Engine(resolve(read(table.encode(), "manual.csv").kb)).has_taxa == has_taxa
