"""Typed words that can't be put at once: signs behind gates, numbers, and words typed at the catalogue or a fix."""

from math import inf

import pytest

from bot.files.loading import load
from bot.store import catalogue, requests
from engine.moves import Tried, Try, answers_in
from kb.questions import YES, Between
from tests.bot.visitor import OPERATOR, Visitor
from tests.samples import written

QUESTIONS = {
    "leak": {"text": "Is it leaking?", "name": "Leaking"},
    "socket": {
        "text": "Is the leak near a socket?",
        "name": "Leak near a socket",
        "ask_if": {"leak": "yes"},
        "red_flags": {"yes": "Cut the power."},
    },
    "hot": {"text": "Does it feel hot?", "name": "Hot"},
    "heat": {
        "text": "What is the temperature?",
        "name": "Temperature",
        "values": [40, 70, 100],
        "unit": "°C",
        "ask_if": {"hot": "yes"},
        "red_flags": {"90..": "Stand back."},
    },
    "flame": {
        "text": "How high is the flame?",
        "first": True,
        "name": "Flame height",
        "values": [1, 3, 5],
        "unit": "cm",
    },
    "gas": {"text": "Can you smell gas?", "name": "Smell of gas", "red_flags": {"yes": "Open a window."}},
    "rust": "Rust along the whole lower edge of the outer casing?",
}
CAUSES = {
    "Split pipe": (3, {"leak": 0.9, "socket": 0.3, "rust": 0.6, "damp": 0.7}),
    "Stuck thermostat": (3, {"hot": 0.9, "banging": 0.6, "steam": 0.5}),
    "Dirty burner": (3, {"gas": 0.4, "soot": 0.9, "banging": 0.5, "flicker": 0.8}),
}


def boiler(**settings):
    return written(CAUSES, QUESTIONS, **settings)


@pytest.fixture
async def user(open_stage):
    user = Visitor(await open_stage(boiler(contact={"label": "Our fitter", "phone": "555 0100"})))
    await user.says("/start kb0")
    return user


async def answers(user):
    return answers_in((await user.consultation()).moves)


@pytest.mark.parametrize("closing", ["Done", "Finish"])
async def test_a_typed_red_flag_is_put_as_soon_as_its_gate_opens(user, closing):
    assert "Then I will ask about: Leak near a socket" in await user.says("it is leaking near a socket")
    await user.taps("Leaking")
    await user.stage.restart()
    assert "Is the leak near a socket?" in await user.taps(closing)
    assert "Cut the power." in await user.taps("Yes")


async def test_a_gate_alone_does_not_bring_up_what_is_behind_it(user):
    assert "socket" not in await user.says("it is leaking")


async def test_a_typed_number_waits_for_its_gate_and_is_confirmed(user):
    assert "Does it feel hot?" in await user.says("temperature 95")
    await user.says("yes")
    assert await answers(user) == {"hot": YES}
    assert "Stand back." in await user.taps("Temperature — 95 °C")


async def test_a_gate_that_stays_shut_drops_what_was_typed(user):
    await user.says("temperature 95")
    await user.taps("No")
    assert not any("95" in button["text"] for button in user.screen.buttons)


@pytest.mark.parametrize("text", ["it is 25 mm tall", "flame 2.5"])
async def test_a_number_finds_its_question_by_its_unit_or_by_the_words_near_it(user, text):
    await user.says(f"soot, and {text}")
    assert await answers(user) == {}
    await user.taps("Flame height — 2.5 cm")
    assert await answers(user) == {"flame": 2.5}
    assert "soot" in user.signs


async def test_words_typed_at_the_catalogue_open_the_consultation_once(user):
    await user.says("/start")
    await user.says("I smell gas")
    screen, data = user.find("Sample")
    user.press(data, screen)
    await user.reply()
    begun = (await user.consultation()).id
    user.press(data, screen)
    await user.reply()
    assert list(user.signs) == ["Smell of gas"]  # and a red flag stands alone
    assert (await user.consultation()).id == begun


async def test_one_long_sign_does_not_list_the_others(user):
    text = await user.says("rust on the casing, and soot")
    assert "soot" in user.signs
    assert "outer casing" in text
    assert "soot" not in text


async def test_a_number_at_a_yes_no_question_is_met_without_jargon(user):
    await user.says("temperature 95")
    text = await user.says("41")
    assert "with the buttons" in text
    assert "-5" not in text


@pytest.mark.parametrize(
    ("text", "result"),
    [("It worked!", "worked"), ("yes", "worked"), ("didnt help", "failed"), ("no", "failed"), ("I can’t", "cannot")],
)
async def test_a_fix_takes_a_typed_result(open_stage, tmp_path, text, result):
    manual = tmp_path / "kettle.csv"
    manual.write_text(
        "Problem,Cause,Solution\nCold,Unplugged,Plug it in.\n,Furred,Descale it.\nDrips,Too full,Pour some out.\n"
    )
    user = Visitor(await open_stage(load(manual, {})))
    await user.says("/start kb0")
    while not isinstance((await user.consultation()).prompt, Try):
        await user.says("yes")
    await user.says(text)
    assert [move.result for move in (await user.consultation()).moves if isinstance(move, Tried)] == [result]


async def test_a_typed_bound_is_an_answer_unless_a_red_flag_turns_within_it(user):
    await user.says("over 2 cm")
    assert await answers(user) == {"flame": Between(2, inf)}
    await user.says("it feels hot")
    await user.taps("Hot", "Done")
    assert "I need a number" in await user.says("over 85")
    assert "Stand back." in await user.says("over 95")


async def test_a_key_and_an_outcome_are_found_by_a_latin_name(open_stage, tmp_path):
    key = tmp_path / "trees.yaml"
    key.write_text(
        "title: Trees\nquestions: {needles: 'Needles?'}\nhypotheses:\n"
        "  Oak: {prior: 0.5, facts: {Latin name: Quercus robur}, evidence: {needles: [0.1, 0.9]}}\n"
        "  Yew: {prior: 0.5, facts: {Latin name: Taxus baccata}, evidence: {needles: [0.9, 0.1]}}\n"
    )
    user = Visitor(await open_stage(load(key, {})))
    assert "Is it one of these?" in await user.says("Taxus baccata")
    await user.taps("Trees", "No", "Tell me what it really was")
    await user.says("taxus")
    assert user.screen.buttons[0]["text"] == "Yew"


async def test_with_no_person_to_ask_the_contact_is_given(user):
    assert "no person to ask in this chat.\nOur fitter\n555 0100" in await user.says("I want a human")


async def test_asking_a_person_again_sends_only_what_is_new(user):
    db, operator = user.stage.app.services.db, Visitor(user.stage, OPERATOR)
    await db.write([requests.set_taken(entry.id, True) for entry in await catalogue.entries(db)])
    await user.says("/start kb0")
    await user.taps("Ask a person", "Send", "Back to my consultation")
    assert "nothing new" in await user.taps("Ask a person")
    await user.taps("Back to my consultation")
    await user.says("soot")
    await user.taps("soot", "Ask a person", "Send")
    assert "✓ soot" in await operator.reply()
