"""What a result may claim, and how a script finds its signs and buttons."""

import pytest

from bot.files.loading import load
from bot.simulator.script import Failure, play
from engine import explanation
from engine.interview import Engine
from engine.moves import Answer, Tick, Ticks
from kb.questions import NO, YES
from tests.bot.visitor import Visitor
from tests.samples import written

CAUSES = {
    "Stroke": (1, {"headache": 0.9, "weakness": 0.9, "confusion": 0.9}),
    "Cold": (1, {"cough": 0.9, "sneezing": 0.9, "fever": 0.9}),
    "Sprain": (1, {"swelling": 0.9, "bruise": 0.9}),
}


@pytest.mark.parametrize(
    ("answers", "is_near"),
    [
        ({"headache": YES, "weakness": YES, "confusion": NO}, True),
        ({"headache": YES, "weakness": NO, "confusion": NO}, False),
        ({"headache": YES, "cough": YES, "bruise": YES}, False),
        ({"cough": NO}, False),
    ],
)
def test_a_cause_is_near_if_it_explains_half_of_the_signs_and_is_not_mostly_refuted(answers, is_near):
    step = Engine(written(CAUSES)).replay(Answer(*answer) for answer in answers.items())
    assert explanation.is_near(step, 0) is is_near


def test_an_interview_ends_soon_after_the_signs_run_dry(shared_data):
    engine = Engine(load(shared_data / "tables" / "symptom-lists.csv", {}))
    headache = next(key for key, question in engine.kb.questions.items() if question.label.startswith("Headache"))
    step = engine.start.then(Answer(headache, YES))
    while isinstance(step.next, Tick):
        step = step.then(Ticks(step.next))
    assert step.screens <= 7
    assert not step.causes


async def test_a_close_call_gives_the_advice_of_its_first_two(open_stage, tmp_path):
    rows = [f"  Fault {n}: {{advice: Mend {n}., evidence: {{noise: 0.9}}}}" for n in range(4)]
    head = "title: Pump\nmodel: exclusive\nsomething_else: 0\nquestions: {noise: 'Noisy?'}\nhypotheses:\n"
    (tmp_path / "pump.yaml").write_text(head + "\n".join(rows))
    user = Visitor(await open_stage(load(tmp_path / "pump.yaml", {})))
    await user.says("/start kb0")
    text = await user.says("yes")
    assert "Too close to call" in text
    assert text.count("Mend") == 2


async def test_a_script_may_tick_a_sign_that_is_not_shown_but_not_one_that_the_kb_lacks(tmp_path):
    script = tmp_path / "typo.yaml"
    script.write_text("chat: [send: /start car, tap: It only clicks, tick: [Damp weather, Headlihgts dim]]")
    with pytest.raises(Failure, match=r"no sign .Headlihgts dim.*Headlights dim"):
        await play(script)
