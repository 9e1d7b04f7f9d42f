"""Invitations. A link is random, so these conversations are scripted in Python."""

import asyncio
import os
import re
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.service.inviting import invitation
from bot.simulator.server import Simulator
from bot.simulator.telegram import TOKEN
from bot.store import operators, upkeep
from bot.store.database import DAY, Conflict
from tests.bot.visitor import OPERATOR, Visitor
from tests.process import environment, started

ANN, BEN = 800_000_011, 800_000_012
REFUSED, WELCOME = "This invitation doesn't work", "You are now an operator"


def opening(text):
    return "/start " + re.search(r"operator_\w+", text)[0]


async def invited_by(operator):
    await operator.says("/manage")
    return opening(await operator.taps("Operators", "Invite an operator"))


async def is_operator(visitor):
    return "All consultations" in await visitor.says("/manage")


async def test_an_invitation_works_once_and_lasts_through_a_restart(open_stage, database):
    stage = await open_stage(operators=[], database=database)
    ann, ben, link = Visitor(stage, ANN), Visitor(stage, BEN), opening(await invitation(stage.app.services.db))
    assert WELCOME in await ann.says(link)
    assert "manage" in ann.menu
    assert REFUSED in await ben.says(link)
    await stage.restart()
    await upkeep.sweep(stage.app.services.db, time.time() + 9 * DAY, retention_days=1)
    assert [await is_operator(ann), await is_operator(ben)] == [True, False]
    assert await operators.everyone(stage.app.services.db, {OPERATOR}) == [OPERATOR, ANN]


async def test_of_two_who_both_found_it_open_only_one_gets_in(open_stage, database):
    db = (await open_stage(database=database)).app.services.db
    payload, changes = operators.invite(None)
    await db.write(changes)
    writes = [db.write(operators.accept(user, payload)) for user in (ANN, BEN)]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert sum(isinstance(outcome, Conflict) for outcome in outcomes) == len(await operators.invited(db)) == 1


async def test_an_expired_a_guessed_and_a_withdrawn_invitation_are_refused_alike(stage, monkeypatch):
    operator, ann = Visitor(stage, OPERATOR), Visitor(stage, ANN)
    withdrawn = await invited_by(operator)
    await operator.taps("Operators", "Withdraw unused invitations (1)")
    await invited_by(operator)
    [(stored,)] = await stage.app.services.db.read("SELECT hash FROM invitations")
    monkeypatch.setattr(operators, "HOURS", -1)
    guesses = [f"/start operator_{guess}" for guess in ("", "0" * 32, stored, "%")]
    [reply] = {await ann.says(link) for link in (withdrawn, await invited_by(operator), *guesses)}
    assert REFUSED in reply
    assert not await is_operator(ann)


async def test_an_operator_who_opens_a_link_leaves_it_unused_and_only_its_hash_is_stored(stage):
    operator = Visitor(stage, OPERATOR)
    link = await invited_by(operator)
    assert "operator already" in await operator.says(link)
    db = stage.app.services.db
    for (table,) in await db.read("SELECT name FROM sqlite_master WHERE type = 'table'"):
        assert link[-32:] not in str(await db.read(f"SELECT * FROM {table}"))
    assert WELCOME in await Visitor(stage, ANN).says(link)


async def test_removal_is_on_the_record_and_ends_the_menu_and_the_invitations(open_stage, database):
    stage = await open_stage(database=database)
    operator, ann = Visitor(stage, OPERATOR), Visitor(stage, ANN)
    await ann.says(await invited_by(operator))
    spare = await invited_by(ann)
    ann.press(f"dismiss:{OPERATOR}")
    assert "can only be removed there" in await ann.reply()
    await operator.taps("Operators", f"Remove {ANN}", "Remove")
    assert "manage" not in ann.menu
    assert REFUSED in await ann.says(spare)
    assert [await is_operator(ann), await is_operator(operator)] == [False, True]
    record = await operator.taps("Who did what")
    assert f"{OPERATOR} · removed the operator “{ANN}”" in record
    assert f"{ANN} · became an operator" in record


@pytest.mark.parametrize("removed", [False, True])
async def test_forget_leaves_no_byte_of_an_invited_operator(stage, removed):
    operator, ann = Visitor(stage, OPERATOR), Visitor(stage, ANN)
    await ann.says(await invited_by(operator))
    await invited_by(ann)
    if removed:
        await operator.taps("Operators", f"Remove {ANN}", "Remove")
    await ann.says("/forget")
    await ann.taps("Delete everything")
    await stage.app.services.db.scrub()
    stored = b"".join(path.read_bytes() for path in Path(stage.settings.database).parent.iterdir())
    assert not [trace for trace in (str(ANN).encode(), ANN.to_bytes(4)) if trace in stored]
    assert not await is_operator(ann)


async def test_the_command_needs_no_token_and_gives_a_link_once_the_bot_has_run(open_stage, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LIKELIER_DATABASE", database := str(tmp_path / "new.db"))

    async def last_line():
        return (await asyncio.to_thread(CliRunner().invoke, app, ["invite"])).stdout.splitlines()[-1]

    message = await last_line()
    stage = await open_stage(operators=[], database=database)
    assert WELCOME in await Visitor(stage, ANN).says(message)
    link = await last_line()
    assert link == stage.app.services.messenger.link(link.partition("=")[2])
    assert WELCOME in await Visitor(stage, BEN).says(opening(link))


@pytest.mark.skipif(sys.platform == "win32", reason="it has no pseudo-terminals")
@pytest.mark.parametrize(("terminal", "configured", "shown"), [(1, "", True), (0, "", False), (1, "5", False)])
async def test_a_run_shows_a_link_only_in_a_terminal_and_with_no_operator(tmp_path, terminal, configured, shown):
    ours, theirs = os.openpty()
    out, log = os.ttyname(theirs) if terminal else tmp_path / "out", tmp_path / "log"
    async with (simulator := Simulator()).serving():
        env = environment(token=TOKEN, api_url=simulator.url, operators=configured, database="bot.db")
        async with started(["run"], tmp_path, env, out=out, errors=log):
            ann = Visitor(type("Stage", (), {"simulator": simulator}), ANN)
            for _ in range(2):
                ann.send("/id")
                await asyncio.wait_for(ann.chat.arrived.wait(), 60)
                ann.read()
    os.write(theirs, b".")
    assert (b"?start=operator_" in (os.read(ours, 9999) if terminal else out.read_bytes())) == shown
    assert b"operator_" not in log.read_bytes()
    os.close(ours), os.close(theirs)
