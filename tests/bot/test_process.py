"""`likelier run` over HTTP: killed, stopped, refused, and behind a proxy."""

import asyncio
import random
import re
import sqlite3
from asyncio.subprocess import PIPE
from contextlib import closing

import pytest

from bot.simulator.person import Person
from bot.simulator.server import Simulator
from bot.store import inbox, users
from bot.store.opening import open_database
from engine.moves import Answer
from tests.bot.visitor import until
from tests.process import bot_environment, bot_process, command, started_bot, stock
from tests.samples import generated
from tests.thorough import length

USERS, TICKERS, KILLS = length((70, 30, 20), (14, 6, 8))


@pytest.fixture
async def simulator():
    simulator = Simulator()
    async with simulator.serving():
        yield simulator


def asked(person):
    """Give the number and the id of the question on a person's screen."""
    found = re.search(r"question (\d+).*sign number (\d+)", person.screen.text, re.DOTALL)
    return (int(found[1]), f"q{found[2]}") if found else (0, None)


async def keep_answering(person, given, going):
    """Answer each question once, by tap or by typing, and wait for the next however long it takes."""
    rng = random.Random(person.id)
    person.send("/start long")
    while True:
        while asked(person)[0] <= len(given):
            await person.chat.arrived.wait()
            person.read()
        if not going.is_set():
            return
        label = rng.choice(["Yes", "No"])
        given.append(Answer(asked(person)[1], 5 if label == "Yes" else -5))
        person.tap(label) if rng.random() < 0.5 else person.send(label)


async def keep_ticking(person, given, going):
    """Tick, untick and close screens, each time waiting to see it done. `given` holds the closed screens' answers."""
    rng = random.Random(person.id)

    async def changed(before):
        while person.screen.keyboard == before:
            await person.chat.arrived.wait()
            person.read()

    person.send("/start signs")
    await changed(person.screen.keyboard)
    while going.is_set():
        before, signs = person.screen.keyboard, person.signs
        keys = {label: "q" + label.split()[-1] for label in signs}
        if not signs or len(given) == 3:
            given.clear()
            person.press(f"again:{person.screen.buttons[0]['callback_data'].split(':')[1]}")
        elif rng.random() < 0.7:
            label = rng.choice(list(signs))
            for _tap in range(rng.choice([1, 1, 2])):
                person.tap(label)
            await changed(before)
            assert person.signs == signs | {label: not signs[label]}
        else:
            given.append({keys[label]: 5 if is_on else -5 for label, is_on in signs.items()})
            person.tap("Done" if any(signs.values()) else "None of these")
        await changed(before)


async def test_no_answer_or_tick_is_lost_or_counted_twice_across_kills(simulator, tmp_path):
    path, rng, going = tmp_path / "bot.db", random.Random(0), asyncio.Event()
    await stock(path, long=generated(100, 200, stop="all", price="static"), signs=generated(100, 200))
    simulator.latency = 0.02
    people = [Person(simulator, 1 + number) for number in range(USERS)]
    tickers = [Person(simulator, 1001 + number) for number in range(TICKERS)]
    given, screens = ({person.id: [] for person in some} for some in (people, tickers))
    going.set()
    crowd = asyncio.gather(
        *(keep_answering(person, given[person.id], going) for person in people),
        *(keep_ticking(person, screens[person.id], going) for person in tickers),
    )
    for _ in range(KILLS):
        async with started_bot(simulator, path):
            await until(lambda: all(given.values()))
            moment = simulator.calls.total() + rng.randrange(5, 5 * (USERS + TICKERS))
            await until(lambda: simulator.calls.total() > moment)  # noqa: B023
    going.clear()
    async with started_bot(simulator, path), open_database(str(path)) as db, asyncio.timeout(60):
        await crowd
        while await inbox.waiting_chats(db):
            await asyncio.sleep(0.05)
        for person in people:
            assert (await users.get(db, person.id)).consultation.moves == tuple(given[person.id])
            assert asked(person)[0] == len(given[person.id]) + 1
        for person in tickers:
            c = (await users.get(db, person.id)).consultation
            assert [move.answers for move in c.moves] == screens[person.id]
            if person.signs:
                assert list(person.signs.values()) == [sign in c.prompt.ticked for sign in c.prompt.signs]
    assert any(screens.values())
    assert sum(map(len, given.values())) > KILLS / 2 * USERS
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_commits_are_synced_to_disk(tmp_path):
    async with open_database(str(tmp_path / "bot.db")) as db:
        assert await db._writer.execute_fetchall("PRAGMA synchronous") == [(2,)]  # FULL


async def test_sigterm_ends_it_cleanly(simulator, tmp_path):
    async with bot_process(simulator, tmp_path / "bot.db", stderr=PIPE) as process:
        await until(lambda: simulator.calls["getUpdates"])
        process.terminate()
        assert await asyncio.wait_for(process.communicate(), 60) == (None, b"")
        assert process.returncode == 0


@pytest.mark.parametrize("token", ["", "42:not-the-right-one"])
async def test_a_missing_or_rejected_token_gets_one_line(simulator, tmp_path, token):
    outcome = await command(["run"], tmp_path, bot_environment(simulator, "bot.db") | {"LIKELIER_TOKEN": token})
    [line] = outcome.errors.splitlines()
    assert ("@BotFather" in line, "not-the-right-one" in line, outcome.code) == (True, False, 1)


async def test_a_proxy_in_the_environment_is_used(simulator, tmp_path):
    # The simulator stands in for the proxy. The API's own address is a loopback port on which nothing answers.
    async with Simulator().serving() as closed:
        pass
    variables = {"LIKELIER_API_URL": closed.url, "HTTP_PROXY": simulator.url}
    async with started_bot(simulator, tmp_path / "bot.db", **variables):
        person = Person(simulator, 1)
        person.send("/start flu")
        await until(lambda: person.screen.text)
    assert "Flu or food poisoning" in person.screen.text
