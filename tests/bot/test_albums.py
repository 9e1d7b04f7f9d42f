import json
import math

import pytest

from bot.simulator.rules import Refusal
from bot.simulator.server import Fault
from bot.telegram import albums
from kb.language import LANGUAGES
from kb.resolving import resolve
from tests.bot.test_walk import walk
from tests.bot.visitor import Visitor
from tests.keys.walking import read_text, sample
from tests.thorough import length


def leaves(*hosts, text="leaf"):
    """Make a key whose first question has a choice, with a picture, for each host."""
    choices = [f"{text} {number}" for number in range(len(hosts))]
    pictures = {
        c: f"https://{host}/{n}.jpg {text} club {n}" for n, (c, host) in enumerate(zip(choices, hosts, strict=True))
    }
    taxa = {
        f"{text} tree {n}": {"evidence": {"leaf": {c: 1}}, "pictures": [pictures[c]] * 3, "facts": {text: text * 4}}
        for n, c in enumerate(choices)
    }
    questions = {"leaf": {"text": "Leaf?", "choices": choices, "choice_pictures": pictures}}
    data = {"model": "exclusive", "causes": 1, "credit": text, "questions": questions, "hypotheses": taxa}
    return resolve(read_text(json.dumps(data), "key.json").kb)


def in_chat(person):
    return [output.photo or "screen" for output in person.chat.messages.values()]


async def test_an_album_stands_above_its_question_and_goes_with_it(open_stage):
    user = Visitor(await open_stage(leaves("a.example", "b.example")))
    await user.says("/start kb0")
    await user.taps("Why ask?")
    assert in_chat(user) == ["https://a.example/0.jpg", "https://b.example/1.jpg", "screen"]
    await user.taps("Explore")
    assert in_chat(user) == ["screen"]


async def test_a_double_tap_leaves_one_screen(open_stage):
    user = Visitor(await open_stage(leaves("a.example", "b.example")))
    await user.says("/start kb0")
    output, data = user.find("leaf 1")
    for _ in range(2):
        user.press(data, output)
        await user.reply()
    assert in_chat(user) == [*["https://b.example/1.jpg"] * 3, "screen"]


@pytest.mark.parametrize(
    ("hosts", "shown", "caption"),
    [
        (("a.example", "b.invalid", "c.example"), 2, "1: leaf 0\n2: leaf 2\n📷 1: leaf club 0\n📷 2: leaf club 2"),
        (("a.invalid", "b.example"), 1, "leaf 1\n📷 leaf club 1"),
        (("a.invalid", "b.invalid"), 0, ""),
        (["a.example"] * 11, 11, "1: leaf 0\n2: leaf 1\n"),
    ],
)
async def test_the_caption_names_just_the_pictures_that_loaded(open_stage, hosts, shown, caption):
    user = Visitor(await open_stage(leaves(*hosts)))
    assert (await user.says("/start kb0")).startswith(caption)
    assert (len(in_chat(user)), in_chat(user)[-1]) == (shown + 1, "screen")


@pytest.mark.parametrize("effect", ["hang", "cut", Refusal("Too Many Requests: retry after 60", 429, 60)], ids=str)
async def test_no_trouble_with_an_album_holds_up_the_question(open_stage, monkeypatch, effect):
    monkeypatch.setattr(albums, "PATIENCE", 0.05)
    stage = await open_stage(leaves("a.example", "b.example"))
    stage.simulator.faults.append(Fault("sendMediaGroup", effect, times=math.inf))
    user = Visitor(stage)
    assert "Leaf?" in await user.says("/start kb0")
    assert "Most likely: leaf tree 0" in await user.taps("leaf 0")


async def test_a_walk_through_keys(open_stage, caplog):
    keys = [resolve(read_text(sample(name), name).kb) for name in ("birds.json", "trees.sdd.xml", "trees.txt")]
    stage = await open_stage(*keys, leaves(*["a.example"] * 14, text="<😀&" * 240))
    await walk(stage, caplog, LANGUAGES, rounds=length(60, 30), users=length(2, 1))
