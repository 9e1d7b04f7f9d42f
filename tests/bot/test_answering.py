"""Typed numbers and long choices, in the chat."""

import json

from kb.resolving import resolve
from tests.bot.visitor import Visitor
from tests.kb.samples import kb_of

CELLAR = """
stop: all
model: exclusive
questions:
  damp: {text: How damp, values: [0, 100], first: true}
  area: {text: How large, values: [0, 2000], unit: cm}
hypotheses:
  Dry: {evidence: {damp: {between: [0, 40]}, area: {between: [0, 100]}}}
  Mould: {evidence: {damp: {between: [60, 100]}, area: {between: [1, 90000]}}}
  Rot: {evidence: {damp: {between: [60, 100]}, area: {between: [0, 2]}}}
"""


async def test_the_next_question_and_the_result_show_how_a_typed_answer_was_taken(open_stage):
    user = Visitor(await open_stage(resolve(kb_of(CELLAR, "kb.yaml"))))
    await user.says("/start kb0")
    assert "I noted: How damp — 97\n" in await user.says("97%")
    assert "can't convert “kg”" in await user.says("50 kg")
    result = await user.says("50 mm")
    assert "I noted: How large — 5 cm" in result
    assert "Most likely: Mould" in result


async def test_the_user_is_asked_which_number_they_mean(open_stage):
    user = Visitor(await open_stage(resolve(kb_of(CELLAR, "kb.yaml"))))
    await user.says("/start kb0")
    await user.says("97")
    assert "Which do you mean by “25,000”?" in await user.says("25,000")
    await user.taps("25000 cm")
    assert await user.answers() == [97, 25_000]


async def test_long_choices_are_shown_whole_on_as_many_pages_as_they_need(open_stage):
    choices = [f"{'A wing with a band & a spot. ' * 33}Kind {n}" for n in range(4)]
    question = {"text": "Wing? " * 200, "help": "Look. " * 200, "choices": choices}
    hypotheses = {f"Moth {n}": {"evidence": {"wing": {choice: 1}}} for n, choice in enumerate(choices)}
    data = {"description": "Moths. " * 99, "model": "exclusive", "questions": {"wing": question}}
    user = Visitor(await open_stage(resolve(kb_of(json.dumps(data | {"hypotheses": hypotheses}), "kb.json"))))
    assert choices[0] in await user.says("/start kb0")
    assert choices[0] in await user.taps("Why ask?")
    for page in (2, 3, 4):
        assert choices[page - 1] in await user.taps(f"{page}/4 ›")
    await user.taps("4. A wing")
    assert await user.answers() == [choices[3]]
