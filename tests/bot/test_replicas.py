import asyncio
import random
from contextlib import AsyncExitStack

import pytest

from bot.chat.event import Event
from bot.simulator.server import Fault
from bot.store import catalogue, claims, inbox
from bot.store.database import Unavailable
from bot.store.opening import open_database
from tests.bot.deployment import answering, crowd, deployed, hook_url, stored_answers
from tests.bot.visitor import until
from tests.process import kill

CUT_OTHERS = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND pid <> pg_backend_pid()"
)


async def test_two_replicas_lose_and_repeat_nothing_though_one_is_killed(postgres, tmp_path):
    rng, urls = random.Random(1), [hook_url(), hook_url()]
    async with deployed(tmp_path, postgres, latency=0.05) as site, open_database(postgres) as db:
        site.balancer = lambda url: rng.choices(urls, k=2 if rng.random() < 0.2 else 1)
        victim, _survivor = await site.start(*({"webhook_url": url} for url in urls))
        slugs = [entry.slug for entry in await catalogue.entries(db)]
        assert slugs.count("car") == 1 and "car-2" not in slugs
        await site.publish_quiz()  # by neither of them, and after both have started
        people = await crowd(site.simulator, 50)
        work = answering(people, 20)
        await until(lambda: sum(person.seen for person in people) >= 400)
        await kill(victim)
        await work
        assert await stored_answers(postgres, people) == [person.given for person in people]
        assert not site.simulator.mistakes


async def test_an_update_that_a_dead_replica_confirmed_is_answered_by_another(postgres, tmp_path):
    urls = [hook_url(), hook_url()]
    async with deployed(tmp_path, postgres) as site:
        await site.publish_quiz()
        victim, _survivor = await site.start(*({"webhook_url": url} for url in urls))
        site.balancer = lambda url: urls[:1]
        [person] = people = await crowd(site.simulator, 1)
        site.simulator.faults.append(hang := Fault("editMessageText", "hang"))
        work = answering(people, 1)
        await until(lambda: not hang.times and not site.simulator.updates)
        await kill(victim)
        await work
        assert await stored_answers(postgres, people) == [person.given]


async def test_replicas_carry_on_when_their_connections_are_cut(postgres, tmp_path):
    rng, urls = random.Random(2), [hook_url(), hook_url()]
    async with deployed(tmp_path, postgres, latency=0.02) as site:
        site.balancer = lambda url: [rng.choice(urls)]
        await site.publish_quiz()
        await site.start(*({"webhook_url": url} for url in urls))
        people = await crowd(site.simulator, 20)
        work = answering(people, 15)
        async with open_database(postgres) as db:
            for mark in (50, 120, 200):
                await until(lambda mark=mark: sum(person.seen for person in people) >= mark)
                await db.read(CUT_OTHERS)
        await work
        assert await stored_answers(postgres, people) == [person.given for person in people]
        assert '"ERROR"' not in site.log.read_text()


@pytest.fixture
async def pair(postgres):
    async with open_database(postgres) as one, open_database(postgres) as other:
        yield one, other


async def claim_once(db, chat):
    async with asyncio.timeout(60), db.claim(chat):
        return True


async def test_a_claim_waits_for_its_own_chat_only(pair):
    one, other = pair
    async with one.claim(-1_000_000_000_007):
        waiting = asyncio.create_task(claim_once(other, -1_000_000_000_007))
        assert await claim_once(other, 8)
        await asyncio.sleep(0.1)
        assert not waiting.done()
    assert await waiting


async def test_a_chat_never_has_two_holders(pair):
    holders, turns = set(), []

    async def serve(db, chat):
        for _turn in range(5):
            async with db.claim(chat):
                assert chat not in holders
                holders.add(chat)
                await asyncio.sleep(0.002)
                holders.remove(chat)
                turns.append(chat)

    await asyncio.gather(*(serve(db, chat) for db in pair for chat in range(30)))
    assert len(turns) == 300


async def test_a_turn_is_cut_off_when_its_lock_is_lost(pair):
    one, other = pair
    with pytest.raises(Unavailable):
        async with one.claim(7):
            await other.read(CUT_OTHERS)
            await asyncio.sleep(60)
    assert await claim_once(other, 7) and await claim_once(one, 7)


async def test_a_replica_that_falls_silent_loses_its_chats(pair, monkeypatch):
    one, other = pair
    monkeypatch.setattr(claims, "SILENCE_SECONDS", 1)
    monkeypatch.setattr(claims, "HEARTBEAT_SECONDS", 60)
    with pytest.raises(Unavailable):
        async with one.claim(7):
            await asyncio.sleep(60)
    assert await claim_once(other, 7)


async def test_replicas_given_the_same_updates_in_opposite_orders_do_not_deadlock(pair):
    for start in range(0, 2500, 500):
        adds = [inbox.add(Event(id, id, "tap", 0)) for id in range(start, start + 500)]
        await asyncio.gather(*(db.write([add]) for db, step in zip(pair, (1, -1), strict=True) for add in adds[::step]))
    assert await pair[0].read("SELECT count(*) FROM inbox") == [(2500,)]


async def test_replicas_that_start_together_migrate_once(postgres):
    async with AsyncExitStack() as stack:
        opened = await asyncio.gather(*(stack.enter_async_context(open_database(postgres)) for _replica in range(4)))
        assert await opened[0].read("SELECT count(*) FROM formats") == [(1,)]
