"""A red flag outranks the rest of an interview."""

from bot.consult import wording
from engine import explanation
from engine.interview import Engine
from engine.moves import Answer, Ask, Tick
from engine.policy.verdicts import Verdict
from kb.questions import NO, YES
from kb.resolving import resolve
from kb.schema import KBFile

SIGNS = "abcdefgh"
QUESTIONS = {sign: {"text": f"{sign}?"} for sign in SIGNS} | {
    "gas": {"text": "Gas?", "red_flags": {"yes": "Leave."}},
    "smoke": {"text": "Smoke?", "red_flags": {"yes": "Unplug it."}, "ask_if": {"a": "yes"}},
}
HYPOTHESES = {
    "Dust": {"prior": 500, "fix": "Run it hard.", "evidence": {"a": 0.9, "b": 0.9, "c": 0.9}},
    "Short": {"prior": 1, "evidence": {"smoke": 0.9, "d": 0.9, "e": 0.9}},
    **{f"Fault {sign}": {"prior": 20, "evidence": {sign: 0.9}} for sign in "efgh"},
}
ENGINE = Engine(resolve(KBFile(title="Heater", model="exclusive", questions=QUESTIONS, hypotheses=HYPOTHESES)))
DUSTY = dict.fromkeys("abc", YES) | dict.fromkeys("defgh", NO)


def after(**answers):
    return ENGINE.replay(Answer(*pair) for pair in answers.items())


def test_a_gated_flag_follows_its_gate_and_does_not_displace_the_opening():
    assert isinstance(after(gas=NO).next, Tick)
    assert after(gas=NO, a=YES).next == Ask("smoke")


def test_a_flag_that_no_hypothesis_uses_is_no_misfit_but_withholds_the_fix():
    calm, alarmed = (after(gas=gas, **DUSTY, smoke=NO) for gas in (NO, YES))
    assert (alarmed.winner, alarmed.next, explanation.conflicts(alarmed, 0)) == ("Dust", None, [])
    assert (wording.advice(calm, 0), wording.advice(alarmed, 0)) == ("Run it hard.", "")


def test_a_flag_that_contradicts_the_leader_is_not_asked_again_and_leaves_no_winner():
    step = after(gas=NO, **DUSTY, smoke=YES)
    assert (step.verdict, step.winner, step.next) == (Verdict.NO_MATCH, None, None)


def test_the_plain_interview_withholds_the_fix_too():
    step = Engine(ENGINE.kb.plain()).replay([Answer("gas", YES), Answer("a", YES)])
    assert wording.advice(step, 0) == ""
