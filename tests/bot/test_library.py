"""The caches keep to their limits, and a deleted KB takes nobody down with it."""

import asyncio
import gc
import threading
import tracemalloc
import weakref

import pytest

from bot.files.publishing import publish
from bot.store import catalogue, library
from bot.store.library import Library
from bot.store.opening import open_database
from engine.moves import Answer
from tests.bot.visitor import OPERATOR, Visitor
from tests.samples import generated


@pytest.fixture
def no_collector():
    """The running bot collects seldom, so freeing memory must not wait for that."""
    gc.disable()
    yield
    gc.enable()


async def test_many_versions_with_their_steps_stay_within_the_limit(sqlite, monkeypatch, no_collector):
    monkeypatch.setattr(library, "ENGINE_BYTES", 2 * 2**20)
    async with open_database(sqlite) as db:
        versions = [(await publish(db, generated(100, 40, seed=seed), "kb")).version for seed in range(12)]
        shelf = Library(db)
        tracemalloc.start()
        engines = [weakref.ref((await shelf.step(version, ())).engine) for version in versions]
        held, _peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert engines[-1]() and not engines[0]()
    assert held < library.ENGINE_BYTES


async def test_a_crowd_in_one_large_kb_leaves_threads_for_another(sqlite, monkeypatch):
    monkeypatch.setattr(library, "LARGE", 0)
    async with open_database(sqlite) as db:
        busy, other = [(await publish(db, generated(5, 40, seed=seed), "kb")).version for seed in range(2)]
        shelf, go_on = Library(db), threading.Event()
        engine = await shelf.engine(busy)
        replay = engine.replay
        monkeypatch.setattr(engine, "replay", lambda moves: go_on.wait() and replay(moves))
        answers = [(Answer(key, None),) for key in engine.questions]  # more than a pool has threads
        crowd = asyncio.gather(*(shelf.step(busy, moves) for moves in answers))
        try:
            assert (await asyncio.wait_for(shelf.step(other, answers[0]), 30)).moves == answers[0]
        finally:
            go_on.set()
        assert [step.moves for step in await crowd] == answers


async def delete(stage):
    operator = Visitor(stage, OPERATOR)
    await operator.says("/manage")
    await operator.taps("(kb0)", "Delete", "Delete for good")


async def test_deleting_a_kb_frees_its_engine(stage, no_collector):
    user = await Visitor(stage).begins()
    engine = weakref.ref(await stage.app.services.library.engine((await user.consultation()).version))
    await delete(stage)
    assert not engine()


@pytest.mark.parametrize("moment", ["before it is read", "after it is read"])
@pytest.mark.parametrize("in_use", [False, True])
async def test_a_kb_that_is_deleted_as_it_compiles_leaves_the_user_a_way_on(
    open_stage, database, monkeypatch, moment, in_use
):
    stage = await open_stage(generated(5, 12), database=database)
    if in_use:
        await Visitor(stage, 5).says("/start kb0")
        await stage.restart()
    [entry], read = await catalogue.entries(stage.app.services.db), catalogue.body

    async def read_and_delete(db, version):
        monkeypatch.setattr(catalogue, "body", read)
        body = await read(db, version)
        await db.write(catalogue.delete(entry.id))
        return body if moment == "after it is read" else await read(db, version)

    monkeypatch.setattr(catalogue, "body", read_and_delete)
    user = Visitor(stage)
    replies = [await user.says("/start kb0"), await user.says("yes")]
    for _start in range(2):
        await stage.restart()
        replies += [await user.says("yes"), await user.says("/start")]
    assert ("What do you notice?" in replies[0]) == in_use
    assert not [reply for reply in replies if "Sorry" in reply]
    assert not await stage.app.services.db.read("SELECT 1 FROM consultations WHERE kb IS NOT NULL")


async def test_a_consultation_that_has_lost_its_version_gives_way_to_a_new_one(stage):
    user = await Visitor(stage).begins()
    await stage.app.services.db.write([("UPDATE consultations SET version = 1", ())])
    assert "has been deleted" in await user.says("yes")
    assert "question 1" in await user.says("/start kb0")
