import asyncio
import io
import os
import signal
import time
import zipfile
from pathlib import Path

import pytest

from bot.chat.event import Event
from bot.files import worker
from bot.handover.sides import OPERATOR as OPERATORS_SIDE
from bot.operate import managing
from bot.service.app import ROUTES
from bot.store import catalogue
from bot.store.users import User
from bot.turns.turn import Turn
from kb import limits
from kb.problems import KBError
from tests.bot.visitor import OPERATOR, Visitor, until

TABLES = ("kbs", "versions", "drafts", "audit", "operators", "invitations", "improvements", "requests", "notes")


async def contents(stage, tables=TABLES):
    return {table: await stage.app.services.db.read(f"SELECT * FROM {table}") for table in tables}


@pytest.mark.parametrize("operators", [[OPERATOR], []])
async def test_every_operator_action_is_refused_to_others(open_stage, operators):
    stage = await open_stage(operators=operators)
    stranger, before = Visitor(stage), await contents(stage)
    [entry, *_] = await catalogue.entries(stage.app.services.db)
    theirs = {OPERATORS_SIDE.write, OPERATORS_SIDE.cancel, OPERATORS_SIDE.send, OPERATORS_SIDE.close}
    routes = {
        (kind, name): route
        for (kind, name), route in ROUTES._routes.items()
        if route.handler.__module__.startswith(("bot.operate", "bot.editing", "bot.handover.desk")) or name in theirs
    }
    assert len(routes) > 25
    assert {("tap", "edit"), ("tap", "catch_up"), ("typed", "edit_name"), ("written", "edit_put")} <= routes.keys()
    await stranger.says("/id")
    for (kind, name), route in routes.items():
        if kind == "tap":
            stranger.press(":".join([name, str(entry.id), "0", "0", "0", "0", "0"][: route.counts.stop]))
        elif kind == "command":
            stranger.send(f"/{name}")
        elif kind == "reply":
            quoted = {"reply_markup": {"inline_keyboard": [[{"callback_data": f"{name}:1"}]]}}
            stranger.post({"text": "Hello", "reply_to_message": quoted})
        elif kind in ("typed", "written"):  # as when an operator is removed while a screen waits for their text
            await stage.app.services.db.write([("UPDATE users SET expects = ?", (f"{name}:1",))])
            stranger.send("Hello")
        else:
            stranger.upload("kb.yaml", b"title: x")
        assert "only this bot's operators" in await stranger.reply()
    assert await contents(stage) == before
    assert not stage.simulator.calls["getFile"]


async def test_only_operators_have_operator_commands_in_their_menu(stage):
    await until(lambda: OPERATOR in stage.simulator.menus)
    assert {"manage", "template"} <= stage.simulator.menus[OPERATOR].keys()
    assert {"start", "help", "forget"} <= stage.simulator.menus[""].keys() - {"manage"}
    assert "manage" not in stage.simulator.menus[""]


async def test_a_link_only_kb_opens_by_its_secret(stage):
    operator = Visitor(stage, OPERATOR)
    await operator.says("/manage")
    secret = (await operator.taps("(kb0)", "Make link-only")).split("start=")[1]
    assert len(secret) >= 22
    assert "question 1" in await Visitor(stage).says(f"/start {secret}")


def zip_bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
        with archive.open("xl/worksheets/sheet1.xml", "w") as sheet:
            for _ in range(600):
                sheet.write(bytes(2**20))
    return file.getvalue()


def alias_bomb():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join(["questions:", "a0: &a0 [x]", *levels]).encode()


@pytest.mark.parametrize(
    ("name", "make"),
    [("big.csv", lambda: bytes(limits.FILE_BYTES + 1)), ("bomb.yaml", alias_bomb), ("bomb.xlsx", zip_bomb)],
)
async def test_a_file_past_a_limit_is_refused_and_changes_nothing(stage, name, make):
    operator, before = Visitor(stage, OPERATOR), await contents(stage, ("kbs", "versions"))
    operator.upload(name, make())
    assert "limit" in await operator.reply()
    assert await contents(stage, ("kbs", "versions")) == before


async def test_a_killed_worker_costs_only_that_upload(stage, monkeypatch):
    start = asyncio.create_subprocess_exec

    async def start_and_kill(*arguments, **options):
        process = await start(*arguments, **options)
        os.kill(process.pid, signal.SIGKILL)
        return process

    monkeypatch.setattr(asyncio, "create_subprocess_exec", start_and_kill)
    operator = Visitor(stage, OPERATOR)
    operator.upload("kb.yaml", b"title: x")
    assert "stopped unexpectedly" in await operator.reply()
    assert "question 1" in await operator.says("/start kb0")


async def test_a_worker_is_held_to_its_time_and_memory(monkeypatch):
    with pytest.raises(KBError, match="memory limit"):
        await worker.isolated(bytearray, 2 * worker.MEMORY_BYTES)
    monkeypatch.setattr(worker, "SECONDS", 0.2)
    with pytest.raises(KBError, match="took longer than the limit"):
        await worker.isolated(time.sleep, 60)


async def test_eight_uploads_at_once_queue_for_two_workers(open_stage, monkeypatch):
    running, counts = set(), []

    async def run(function, arguments, progress):
        running.add(asyncio.current_task())
        counts.append(len(running))
        await until(lambda: len(told()) >= 6 or len(counts) > 2)
        running.remove(asyncio.current_task())
        return function(*arguments)

    def told():
        return [operator for operator in operators if any("in the queue" in o.text for o in operator.chat.unread)]

    monkeypatch.setattr(worker, "_run", run)
    stage = await open_stage(operators=range(1, 9))
    operators = [Visitor(stage, id) for id in range(1, 9)]
    for operator in operators:
        operator.upload("kb.yaml", b"title: x")
    await stage.settle()
    assert (len(counts), max(counts), len(told())) == (8, 2, 6)
    assert all("can't be published yet" in operator.screen.text for operator in operators)


async def test_buttons_that_destroy_or_publish_are_coloured(stage):
    turn = Turn(stage.app.services, Event(1, OPERATOR, "tap", 0), User(OPERATOR), 0)
    [entry] = await catalogue.entries(turn.db)

    def styles(screen):
        return {button.label: button.style for row in screen.buttons for button in row if button.style}

    assert styles(await managing.unfold(turn, entry.id)) == {"Unpublish": "danger", "Delete": "danger"}
    assert styles(await managing.set_published(turn, entry.id, 0)) == {"Publish": "success", "Delete": "danger"}
    assert styles(await managing.ask_to_delete(turn, entry.id)) == {"Delete for good": "danger"}


async def test_a_long_list_of_errors_comes_as_a_file(stage, jobs):
    rows = "".join(f"  H{h}: {{evidence: {{a: 7}}}}\n" for h in range(200))
    operator = Visitor(stage, OPERATOR)
    operator.upload("kb.yaml", f"questions:\n  a: A?\nhypotheses:\n{rows}".encode())
    assert "more" in await operator.reply()
    [attached] = [output for output in operator.chat.messages.values() if output.file_name == "report.txt"]
    assert attached.file.decode().count("is too high") == 200


async def test_after_forget_no_table_and_no_byte_of_the_files_holds_the_users_id(stage, jobs):
    operator = await Visitor(stage, OPERATOR).begins()
    operator.upload("kb.yaml", b"title: x")
    await operator.reply()
    await operator.says("/forget")
    await operator.taps("Delete everything")
    db = stage.app.services.db
    tables = [name for (name,) in await db.read("SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert str(OPERATOR) not in str(await contents(stage, tables))
    await db.scrub()
    stored = b"".join(path.read_bytes() for path in Path(stage.settings.database).parent.iterdir())
    assert not [trace for trace in (str(OPERATOR).encode(), OPERATOR.to_bytes(4), b"username") if trace in stored]
