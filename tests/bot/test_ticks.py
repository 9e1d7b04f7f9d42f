"""What a script can't say about ticks, loose answers and results: taps that cross, and whole truthful interviews."""

import asyncio
from math import inf
from pathlib import Path

import pytest

from bot.files.loading import load
from bot.store import catalogue, subjects
from engine.moves import Ask, answers_in
from kb.questions import NO, YES, AnyOf, Between
from tests.bot.visitor import Visitor
from tests.samples import written

FILES = Path(__file__).parents[1] / "conversations" / "files"


@pytest.fixture
async def user(open_stage):
    user = Visitor(await open_stage(load(FILES / "coffee.yaml", {}), load(FILES / "hedge.csv", {})))
    await user.says("/start kb0")
    return user


async def answers(user):
    return answers_in((await user.consultation()).moves)


async def answer_all(user, truth):
    """Answer by the truth until the result, denying whatever it leaves out. Give every screen's text."""
    texts = []
    while prompt := (await user.consultation()).prompt:
        if isinstance(prompt, Ask):
            texts.append(await user.says(truth.get(prompt.question, "no")))
            continue
        for sign, label in zip(prompt.signs, user.signs, strict=True):
            if sign.question in truth:
                await user.taps(label)
        texts.append(await user.taps("Done" if any(user.signs.values()) else "None of these"))
    return texts


async def test_taps_made_before_any_redraw_all_count(user):
    screen, prompt = user.screen, (await user.consultation()).prompt
    for place in (0, 1, 1, len(prompt.signs), len(prompt.signs)):  # the last still reads "None of these"
        user.press(screen.buttons[place]["callback_data"], screen)
    await user.reply()
    assert await answers(user) == {sign.question: YES if n < 2 else NO for n, sign in enumerate(prompt.signs)}


@pytest.mark.parametrize("count", [1, 5])
async def test_no_tick_is_lost_to_a_photos_caption(user, count):
    ticked = (await user.consultation()).prompt.questions[:count]
    await user.taps(*list(user.signs)[:count])
    user.post({"photo": [], "caption": "it trips the breaker, and the ready lamp never lights"})
    await user.reply()
    await user.taps("Trips the breaker", "Done")
    assert {key for key, value in (await answers(user)).items() if value == YES} == {*ticked, "trips"}


async def test_back_from_own_words_returns_to_the_screen_with_its_ticks(user):
    await user.taps(next(iter(user.signs)))
    before = user.signs
    await user.says("it trips the breaker")
    await user.taps("Back")
    assert user.signs == before


async def test_finish_takes_the_ticks_and_denies_nothing(user):
    first = (await user.consultation()).prompt.questions[0]
    await user.taps(next(iter(user.signs)), "Finish")
    assert await answers(user) == {first: YES}


async def test_denying_everything_soon_ends(user):
    texts = await answer_all(user, {})
    assert len(texts) <= 3
    assert "none of the problems that I know" in texts[-1]


async def test_a_yew_is_not_called_a_juniper(user):
    await user.says("/start kb1")
    yew = {"Fruit": "berry", "Leaf shape": "needle", "Leaf edge": "smooth", "Leaf length (cm)": "2.8"}
    texts = await answer_all(user, yew | {"Evergreen": "yes", "Buds": "green", "Leaves grow": "singly"})
    assert "Nothing that I know fits well." in texts[-1]


async def test_a_winner_comes_with_the_answer_that_contradicts_it(user):
    await user.says("/start kb1")
    await user.says("berry, lobed, smooth, red, singly, thorns")
    await user.taps("berry", "lobed", "smooth", "Buds: red", "singly", "Thorns", "Done")
    await user.says("its length")
    await user.taps("1. Leaf length")
    await user.says("3")
    result = await user.taps("Finish")
    assert "Most likely: Hawthorn" in result
    assert "But these answers don't fit:\n• Leaf edge — smooth\n" in result + "\n"


async def test_an_answer_that_stands_against_the_others_is_checked(user):
    await user.says("/start kb1")
    await user.says("nut, round, toothed, brown, singly")
    await user.taps("Fruit: nut", "round", "toothed", "Buds: brown", "singly", "Done")
    texts = await answer_all(user, {"Leaf length (cm)": "11", "Buds": "green"})
    assert "doesn't fit your others, so I am checking it.\n\nBuds?" in "".join(texts)
    assert "Most likely: Hazel" in texts[-1]


async def test_an_interval_is_stored_as_it_was_shown(user):
    await user.says("/start kb1")
    await user.says("its length")
    await user.taps("1. Leaf length")
    cuts = (await user.consultation()).prompt.cuts
    await user.taps(f"over {cuts[-1]:g} cm")
    assert await answers(user) == {"Leaf length (cm)": Between(cuts[-1], inf)}


async def test_many_choices_come_likeliest_first_and_can_be_ticked_across_pages(open_stage):
    colours = [f"Colour {n}" for n in range(30)]
    rows = {f"Bird {n}": (0.5 if n == 29 else 0.01, {"colour": {colour: 1}}) for n, colour in enumerate(colours)}
    user = Visitor(
        await open_stage(written(rows, {"colour": {"text": "Colour?", "choices": colours}}, model="exclusive"))
    )
    assert "type your answer" in await user.says("/start kb0")
    assert user.screen.buttons[0]["text"] == "Colour 29"
    await user.taps("More than one fits", "Colour 29", "2/3 ›", "Colour 15")
    assert user.signs["Colour 15"]
    await user.taps("Done")
    assert await answers(user) == {"colour": AnyOf(("Colour 29", "Colour 15"))}


async def test_signs_too_long_for_a_button_are_listed_whole(open_stage):
    texts = {f"q{n}": f"Is there a faint brown ring around the base of leaf number {n}?" for n in range(12)}
    user = Visitor(await open_stage(written({f"Rot {key}": (0.05, {key: 0.9}) for key in texts}, texts)))
    shown = await user.says("/start kb0")
    for number, key in enumerate((await user.consultation()).prompt.questions, 1):
        assert f"{number}. {texts[key][:-1]}" in shown
        assert user.screen.buttons[number - 1]["text"].startswith(f"{number}. ")


async def test_a_long_interview_says_why_it_stopped_and_can_go_on(open_stage):
    rows = {"Left": (0.5, {f"q{n}": 0.75 for n in range(60)}), "Right": (0.5, {f"q{n}": 0.25 for n in range(60)})}
    user = Visitor(await open_stage(written(rows, model="exclusive", ticks=1, something_else=0.01)))
    await user.says("/start kb0")
    for turn in range(12):
        if (await user.consultation()).prompt:
            text = await user.says("no" if turn % 2 else "yes")
    assert "this is getting long" in text
    await user.taps("Keep asking")
    assert (await user.consultation()).prompt


@pytest.mark.parametrize("hidden", ["listed", "published"])
async def test_typed_words_never_find_a_kb_that_the_catalogue_hides(user, hidden):
    db = user.stage.app.services.db
    await user.says("/cancel")
    assert "Is it one of these?" in await user.says("thorns")
    await db.write(catalogue.change((await catalogue.entries(db))[1]._replace(**{hidden: False}), hidden))
    assert "I found no consultation" in await user.says("thorns")
    assert "hedge" not in str(user.screen.buttons)


async def test_the_catalogue_is_searched_by_the_beginning_of_a_large_kb(user, monkeypatch):
    monkeypatch.setattr(subjects, "CHARACTERS", 1000)
    await user.says("/cancel")
    assert "Is it one of these?" in await user.says("my pump machine")
    assert "I found no consultation" in await user.says("breaker")


async def test_an_index_is_built_once_and_weighs_on_its_engine(user):
    shelf, version = user.stage.app.services.library, (await user.consultation()).version
    before = shelf._engines.currsize
    first, second = await asyncio.gather(shelf.index(version), shelf.index(version))
    assert first is second
    assert shelf._engines.currsize > before
