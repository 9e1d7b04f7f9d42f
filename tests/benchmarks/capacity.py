"""What each way of deploying can take: .ci/with-postgres .venv/bin/python -m tests.benchmarks.capacity

Real processes and HTTP; 1,000 users in a closed loop, 50 ms of API latency, a KB of 200 hypotheses and 100 questions.
The simulator and PostgreSQL share the machine with the bot, so CPU time per tap says more than the rate does.
"""

import asyncio
import os
import random
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import uvloop

from bot.store.opening import open_database
from tests.benchmarks.sizes import sized
from tests.bot.deployment import crowd, deployed, hook_url, stored_answers

USERS, TAPS = sized((1000, 10), (5, 2))
SETUPS = ("SQLite", 0), ("SQLite", 1), ("PostgreSQL", 1), ("PostgreSQL", 2)  # with so many webhooks; 0 is polling


def cpu_seconds(pids):
    found = {}
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            found[pid] = sum(psutil.Process(pid).cpu_times()[:2])
    return found


def ms_per_tap(before, after):
    return 1000 * sum(seconds - before.get(pid, 0) for pid, seconds in after.items()) / (USERS * TAPS)


async def server_pids(database):
    if "://" not in database:
        return []
    async with open_database(database) as db:
        return [pid for (pid,) in await db.read("SELECT pid FROM pg_stat_activity")]


async def measure(folder, database, webhooks):
    urls = [hook_url() for _replica in range(webhooks)]
    async with deployed(folder, database, latency=0.05) as site:
        site.balancer = lambda url: [random.choice(urls)]
        await site.publish_quiz(200, 100)
        bots = [bot.pid for bot in await site.start(*({"webhook_url": url} for url in urls or [""]))]
        people = await crowd(site.simulator, USERS)
        server = cpu_seconds(await server_pids(database))
        ours, started = cpu_seconds(bots), time.perf_counter()
        await asyncio.gather(*(person.answer(TAPS, typing=0) for person in people))
        rate = USERS * TAPS / (time.perf_counter() - started)
        costs = ms_per_tap(ours, cpu_seconds(bots)), ms_per_tap(server, cpu_seconds(await server_pids(database)))
        memory = max(psutil.Process(pid).memory_info().rss for pid in bots) / 2**20
        assert await stored_answers(database, people) == [person.given for person in people]
    return rate, *costs, memory


async def main():
    server = os.environ["TEST_POSTGRES"]
    print("| Database | Intake | taps/s | Bot's CPU ms per tap | Server's CPU ms per tap | MB a process |")
    print("|---|---|---|---|---|---|")
    for kind, webhooks in SETUPS:
        with TemporaryDirectory() as folder:
            database = f"{folder}/likelier.db" if kind == "SQLite" else f"{server}/capacity{webhooks}"
            if kind != "SQLite":
                async with open_database(f"{server}/postgres") as admin:
                    await admin.read(f"CREATE DATABASE capacity{webhooks}")
            rate, ours, theirs, memory = await measure(Path(folder), database, webhooks)
        intake = ("polling", "webhook", "webhook, two replicas")[webhooks]
        print(f"| {kind} | {intake} | {rate:.0f} | {ours:.2f} | {theirs:.2f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    uvloop.run(main())
