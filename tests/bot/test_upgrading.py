"""A database that the first release wrote opens whole. format_1/README.md says what it holds."""

import asyncio
import json
import sqlite3
import time
from contextlib import AsyncExitStack, closing
from itertools import count
from pathlib import Path

import pytest
from pytest import approx

from bot.files.exporting import export_kb
from bot.service.settings import Settings
from bot.simulator.server import Simulator
from bot.simulator.stage import Stage
from bot.simulator.telegram import TOKEN, Chat, Output
from bot.store import catalogue, copying, migrations, users
from bot.store.database import Unavailable
from bot.store.migrations import format_2
from bot.store.opening import open_database
from engine.audit import failed_tests
from engine.consultation import Detour
from engine.interview import Engine
from engine.moves import Answer, Ask, SetAside, answers_in
from kb.knowledge import KnowledgeBase
from kb.reading import read
from kb.resolving import resolve
from kb.schema import KBFile
from kb.settings import Settings as KBSettings
from tests.bot.visitor import Visitor
from tests.bot.workbooks import rows_of

FOLDER = Path(__file__).with_name("format_1")
TABLES = "facts", "inbox", "users", "kbs", "versions", "consultations", "drafts", "audit"
REWRITTEN = {"body", "state"}
OPERATOR = 900


def write_format_1(path):
    """Write the fixture as a SQLite file, and make its rows recent so that upkeep spares them."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FOLDER / "dump.sql").read_text(encoding="utf-8"))
        for table, column in ("consultations", "updated"), ("drafts", "created"):
            connection.execute(f"UPDATE {table} SET {column} = ?", (time.time(),))
        connection.commit()
    return path


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        return {table: [dict(r) for r in connection.execute(f"SELECT * FROM {table} ORDER BY 1")] for table in TABLES}


@pytest.fixture
def backup(tmp_path):
    return write_format_1(tmp_path / "backup.db")


@pytest.fixture
async def old(database, backup):
    """The address of a database in format 1, of each kind in turn."""
    if "://" not in database:
        Path(database).write_bytes(backup.read_bytes())
        return database
    import asyncpg

    connection = await asyncpg.connect(database)
    await connection.execute(migrations.SCRIPTS[0])
    await connection.execute("CREATE TABLE formats (version INTEGER NOT NULL); INSERT INTO formats VALUES (1)")
    for table, rows in contents(backup).items():
        await connection.copy_records_to_table(table, records=[tuple(row.values()) for row in rows])
    await connection.close()
    return database


@pytest.fixture
async def chat(old):
    """Start the bot on it, and give each user with their last screens."""
    simulator = Simulator()
    simulator.update_ids, simulator.message_ids = count(5_000), count(500)
    for user, screens in json.loads((FOLDER / "screens.json").read_text(encoding="utf-8")).items():
        simulator.chats[int(user)] = Chat({screen["message"]: Output(**screen) for screen in screens})
        simulator.chats[int(user)].dates.update({screen["message"]: simulator.clock.now() for screen in screens})
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(simulator.serving())
        given = {"token": TOKEN, "api_url": simulator.url, "database": old, "operators": [OPERATOR]}
        stage = Stage(simulator, Settings.model_validate(given), [])
        stack.push_async_callback(stage.stop)
        await stage.start()
        await stage.settle()
        yield {user: Visitor(stage, user) for user in list(simulator.chats)}
    assert not simulator.mistakes


async def assert_holds(db, expected, ignoring):
    for table, rows in expected.items():
        columns = [column for column in rows[0] if column not in ignoring]
        found = await db.read(f"SELECT {', '.join(columns)} FROM {table} ORDER BY 1")
        assert found == [tuple(row[column] for column in columns) for row in rows], table


async def kb_of(db, title):
    [entry] = [entry for entry in await catalogue.entries(db) if entry.title == title]
    return KnowledgeBase.model_validate_json(await catalogue.body(db, entry.version))


async def test_every_row_survives_and_every_move(old, backup, monkeypatch):
    monkeypatch.setattr(format_2, "BATCH", 5)
    async with open_database(old) as db:
        await assert_holds(db, contents(backup), ignoring=REWRITTEN)
        held = {user: (await users.get(db, user)).consultation for user in range(1, 13)}
    assert held[2].moves == (Answer("3", 5), Answer("2", None), Answer("1", -5), SetAside("Measles"))
    assert held[2].detours == (Detour(3, (Answer("3", 5), Answer("2", None), Answer("1", 5)), 0),)
    assert (held[8].moves, held[8].ended) == ((Answer("sound", "A rumble"), Answer("minutes", 6.0)), True)
    assert (held[1].outcome, held[9].ask_until) == ("Flu", 4)
    asked = {3: "2", 5: "1", 7: "minutes", 9: "Leaks", 11: "Leaks", 12: "2"}
    assert {user: c.prompt for user, c in held.items() if c.prompt} == {u: Ask(key) for u, key in asked.items()}
    assert [user for user, c in held.items() if c.picked is not False] == [5]


async def test_a_version_means_what_its_fields_mean_in_a_file(old, backup):
    async with open_database(old) as db:
        for row in contents(backup)["versions"]:
            kb = KnowledgeBase.model_validate_json(await catalogue.body(db, row["id"]))
            if row["title"] not in ("Kettle", "Bread"):
                file = resolve(KBFile.model_validate_json(row["body"]))
                expected = file if isinstance(file, KnowledgeBase) else file.knowing(file.cases)
                assert kb.model_dump() == expected.model_dump()
        assert (await kb_of(db, "washer")).settings == KBSettings()
        assert (await kb_of(db, "counted")).settings == KBSettings(price="naylor")


async def test_numbers_past_the_limit_are_brought_within_it_and_keep_their_meaning(old):
    async with open_database(old) as db:
        kettle, bread = await kb_of(db, "Kettle"), await kb_of(db, "Bread")
    assert Engine(kettle).start.ranking.probabilities == approx([0.75, 0.25])
    assert not list(failed_tests(Engine(kettle)))
    minutes = kettle.questions["minutes"]
    assert [minutes.meets(value, *minutes.red_flags) for value in (29.0, 1e9)] == [False, True]
    assert Engine(bread).replay([Answer("warmth", 15.0)]).ranking.estimate.value == approx(2.8)  # as user 10 saw
    for kb in kettle, bread:
        assert read(export_kb(kb.model_dump_json(), "yaml"), "kb.yaml", {}).kb.title == kb.title


async def test_a_button_sent_before_the_upgrade_answers_the_question_that_it_showed(chat):
    taps = {3: "No", 5: "Probably", 7: "7.5 min", 9: "Yes", 11: "No", OPERATOR: "Yes"}
    for user, label in taps.items():
        await chat[user].taps(label)
    assert {user: answers_in((await chat[user].consultation()).moves) for user in taps} == {
        3: {"3": 5, "2": -5},
        5: {"1": 3, "3": 5, "2": 3},
        7: {"sound": "A rumble", "minutes": 7.5},
        9: {"Heat": 21, "Leaks": 5},
        11: {"Leaks": -5},
        OPERATOR: {"Leaks": 5},
    }

    await chat[2].taps("Back", "Back")
    assert await chat[2].answers() == [5, None, 5]
    await chat[8].taps("That's it")
    assert (await chat[8].consultation()).outcome == "Scale"
    assert "Flu" in await chat[1].says("/history")
    assert "I noted that it was: Flu" in await chat[1].taps("1. Colds")
    assert "Days left" in await chat[10].says("hello")

    assert "no longer offered" in await chat[6].taps("Start again")
    assert "What do you hear?" in await chat[8].taps("Start again")

    assert "Headache?" in (sent := await chat[12].reply()) and "Your consultations" in sent
    assert await chat[12].answers() == [5]


async def test_a_number_can_still_be_typed_and_a_draft_published(chat):
    await chat[7].says("4,5")
    assert await chat[7].answers() == ["A rumble", 4.5]
    assert "Published “dryer”" in await chat[OPERATOR].taps("Publish")


async def test_old_versions_are_exported_under_the_questions_that_were_asked(chat):
    operator = chat[OPERATOR]
    await operator.says("/manage")
    assert "1 · Cough?" in await operator.taps("(colds)", "Statistics")
    await operator.taps("Export consultations")
    [file] = [output.file for output in operator.chat.messages.values() if output.file]
    assert [row[4:] for row in rows_of(file)] == [
        ("Rash?", "Headache?", "Fever?"),
        ("yes", "", ""),
        ("no", 3, "yes"),
        ("yes", "", "no"),
        ("yes", "", ""),
        ("yes", "", "no"),
        ("no", "", "yes"),
    ]


@pytest.mark.parametrize("stop", [Unavailable, asyncio.CancelledError])
async def test_an_interrupted_migration_leaves_the_database_as_it_was(old, backup, monkeypatch, stop):
    async def rewrite_and_stop(transaction):
        await format_2.rewrite(transaction)
        raise stop

    with monkeypatch.context() as patch:
        patch.setitem(migrations.REWRITES, 2, rewrite_and_stop)
        with pytest.raises(stop):
            async with open_database(old):
                pass
        patch.setattr(migrations, "SCRIPTS", migrations.SCRIPTS[:1])
        async with open_database(old) as db:
            await assert_holds(db, contents(backup), ignoring=())
    async with open_database(old) as db:
        assert (await users.get(db, 3)).consultation.prompt == Ask("2")


async def test_a_backup_in_format_1_is_restored(database, backup):
    before = backup.read_bytes()
    await copying.restore(backup, database)
    async with open_database(database) as db:
        await assert_holds(db, contents(backup), ignoring={*REWRITTEN, "expects"})
        assert (await users.get(db, 3)).consultation.moves == (Answer("3", 5),)
        assert (await catalogue.ids(db, (await users.get(db, 3)).consultation.version)).questions.keys() == {*"123"}
    assert backup.read_bytes() == before
