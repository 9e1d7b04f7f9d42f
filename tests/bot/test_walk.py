"""A seeded random walk through the chat must meet no failure, no dead end and no request that Telegram refuses."""

import random

import pytest

from bot.files.publishing import EXAMPLES
from bot.store import library
from engine.moves import Ticks
from kb.language import LANGUAGES
from kb.resolving import resolve
from tests.bot.visitor import Visitor
from tests.samples import example, generated, written_file
from tests.thorough import length

TYPED = [
    *(
        "yes",
        "no",
        "да",
        "是",
        "-3",
        "0",
        "9",
        "2,5",
        "1e999",
        "engine clicks",
        "sign",
        "none",
        "<b>&",
        "мотор",
        "😀" * 2000,
        "?",
    ),
    *("/start", "/help", "/history", "/cancel", "/language", "/privacy", "/forget", "/id", "/manage", "/", "/start x"),
]


async def walk(stage, caplog, languages, rounds, users=4):
    rng = random.Random(7)
    people = [Visitor(stage, 1 + number, language) for number, language in enumerate(list(languages) * users)]
    seen = {person.id: [] for person in people}
    for _ in range(rounds):
        for person in people:
            luck, old = rng.random(), seen[person.id]
            if luck < 0.04 or not person.screen.buttons:
                person.send(f"/start {rng.choice(stage.slugs)}")
            elif luck < 0.2:
                person.send(rng.choice(TYPED))
            else:
                output = rng.choice(old) if luck < 0.25 and old else person.screen
                old.append(output)
                buttons = [
                    b for b in output.buttons if rng.random() < 0.1 or not b["callback_data"].startswith("chart")
                ]
                person.press(rng.choice(buttons[:2] if luck > 0.7 else buttons)["callback_data"], output)
        await stage.settle()
        for person in people:
            for output in person.read():
                # A screen offers a button or a command, or stands below one that still does.
                assert person.screen.buttons or "/" in output.text or str(person.id) in output.text
    assert not [record for record in caplog.records if record.levelname == "ERROR"], caplog.text


@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("*.yaml")))
async def test_a_walk_through_a_bundled_kb(name, open_stage, caplog):
    await walk(await open_stage(example(name)), caplog, LANGUAGES, rounds=length(90, 25), users=length(4, 1))


async def test_a_walk_over_ticks_keeps_each_one(open_stage):
    """Whatever comes between, the screen and the store hold just the ticks that the last tap on each sign set."""
    stage, rng = await open_stage(generated(40, 60, links=4)), random.Random(5)
    user, wanted, closed = Visitor(stage), {}, 0
    await user.says("/start kb0")
    for _ in range(120):
        before, screen, luck = await user.consultation(), user.screen, rng.random()
        if not user.signs:
            await user.says("/cancel")
            await user.says("/start kb0")
        elif luck < 0.6:  # a burst on one drawing of the screen, with repeats
            for place in rng.choices(range(len(user.signs)), k=3):
                wanted[before.prompt.signs[place]] = before.prompt.signs[place] not in before.prompt.ticked
                user.press(screen.buttons[place]["callback_data"], screen)
        elif luck < 0.63:
            await stage.restart()
        elif luck < 0.75:
            user.send(rng.choice(["/help", "none", "/dance"]))
        else:
            await user.taps("Done" if any(wanted.values()) else "None of these")
            assert (await user.consultation()).moves == (*before.moves, Ticks(before.prompt))
            closed += 1
            if luck < 0.85 and (await user.consultation()).prompt:
                await user.taps("Back")
            else:
                wanted = {}
        await user.reply()
        if user.signs:
            prompt = (await user.consultation()).prompt
            assert prompt.ticked == {sign for sign, is_on in wanted.items() if is_on}
            assert list(user.signs.values()) == [sign in prompt.ticked for sign in prompt.signs]
    assert closed > 10


@pytest.mark.parametrize("filler", ["<3 & co ", "Щ", "😀"])
async def test_a_walk_through_a_huge_kb_with_every_field_at_its_longest(filler, open_stage, caplog, monkeypatch):
    monkeypatch.setattr(library, "ENGINE_BYTES", 2**32)  # or the two would push each other out of the cache

    def name(prefix):
        return (f"{prefix} " + filler * 1000)[:1000].strip()

    text, rng = (filler * 4000)[:4000], random.Random(3)
    choices = [name(number) for number in range(150)]
    about = {"text": text, "name": text, "help": text, "picture": "https://example.org/a.png?a=<&"}
    questions = {f"q{q}": about | {"red_flags": {"yes": text, "no": name(q)}} for q in range(8)}
    questions |= {f"s{s}": {"text": text, "name": name(f"sign {s}")[:120], "help": text} for s in range(14)}
    questions["pick"] = about | {"choices": choices, "first": True, "red_flags": {choices[0]: text}}
    questions["size"] = about | {"values": [1e-9, 1e15], "unit": text}
    rows = {
        name(h): (0.4, {f"q{h % 8}": (rng.uniform(0.6, 1), 0.1), "size": {"between": (0, 1 + h % 5)}})
        for h in range(length(2000, 200))
    }
    for h, (_prior, evidence) in enumerate(rows.values()):
        evidence[f"s{h % 14}"] = 0.9
    rows[name(0)][1]["pick"] = {choices[0]: (0.9, 0.001)}
    contact = {"label": name("call"), "link": "https://example.org/" + "a" * 3000, "phone": "+1 555 0100"}
    file = written_file(rows, questions, title=name("title"), description=text, disclaimer=text, contact=contact)
    advised = {key: hypothesis.model_copy(update={"advice": text}) for key, hypothesis in file.hypotheses.items()}
    settings = {"ticks": 12}, {"scale": "eleven"}
    variants = [resolve(file.model_copy(update={"hypotheses": advised, **some})) for some in settings]
    await walk(await open_stage(*variants), caplog, LANGUAGES, rounds=length(60, 20), users=length(4, 1))
