"""Whether taps stay cheap as things pile up: python -m tests.benchmarks.endurance"""

import asyncio
import gc
import sqlite3
import time
from contextlib import closing

import uvloop

from bot.simulator.person import Person
from kb.resolving import resolve
from kb.writing import write
from tests.benchmarks.crowd import Crowd, crowds
from tests.benchmarks.sizes import sized
from tests.samples import generated, generated_file

SAMPLE = {"sample": generated(200, 100)}
OPERATOR = 900_000_001
STORED, USERS, WAVE, SECONDS = sized((1_000_000, 1000, 500, 4), (100, 5, 1, 0.2))
WAVES, TAPS = 6, 10  # of new users, and for each of them
LARGE = sized((10_000, 2_000), (20, 20))


def store_a_million(database, entry, count=STORED):
    """Store finished consultations, twenty to a user, whose ids lie among those of the users to come."""
    moves = ",".join(f'["answer","q{q}",{5 if q % 3 else -5}]' for q in range(8))
    state = f'{{"moves":[{moves}],"ask_until":0,"detours":[],"ended":true,"prompt":null,"picked":false}}'
    users, now = count // 20, time.time()

    def row(number):
        leader = f"Cause {number % 200}"
        outcome = leader if number % 9 == 0 else None
        return number + 1, number % users + 1, entry.id, entry.version, state, now, leader, outcome

    with closing(sqlite3.connect(database)) as db, db:
        db.execute("PRAGMA cache_size = -500000")
        db.executemany("INSERT INTO users (id) VALUES (?)", ((user,) for user in range(1, users + 1)))
        db.executemany(
            "INSERT INTO consultations (id, user_id, kb, version, revision, state, updated, answers, leader, outcome)"
            " VALUES (?, ?, ?, ?, 9, ?, ?, 8, ?, ?)",
            map(row, range(count)),
        )
        # As on a bot that has been running. Otherwise its first act would be to rewrite the file.
        db.execute("INSERT INTO facts (name) VALUES ('erased')")


async def memory():
    print("\n| Users | Taps | Memory, MB |\n|---|---|---|")
    async with crowds(SAMPLE, latency=0) as [crowd]:
        for wave in range(1, WAVES + 1):
            await asyncio.gather(*(crowd.use(WAVE * wave + n, TAPS) for n in range(WAVE)))
            if wave % 2 == 0:
                print(f"| {WAVE * wave:,} | {len(crowd.waits):,} | {crowd.process.memory_info().rss / 2**20:.0f} |")


async def stored():
    print("\n| Stored consultations | CPU ms per tap |\n|---|---|")
    for count, prepare in (0, None), (STORED, store_a_million):
        async with crowds(SAMPLE, prepare) as [crowd], crowd.tapping(range(1, USERS + 1)):
            run = await crowd.measure(asyncio.sleep(SECONDS))
        print(f"| {count:,} | {run.cpu_ms_per_tap:.2f} |")


async def neighbours():
    print("| Waits of 20 users of a small KB, ms | Median | 95th percentile | Longest |\n|---|---|---|---|")
    large = generated_file(*LARGE, title="Large")
    data = write(large, "yaml")

    async def row(title, during):
        run = await small.measure(during)
        print(f"| {title} | {run.wait_ms:,.0f} | {run.slow_wait_ms:,.0f} | {run.longest_wait_ms:,.0f} |")

    async def until_shown(text):
        while not any(text in output.text for output in operator.read()):
            await operator.chat.arrived.wait()

    async with crowds(SAMPLE, LIKELIER_OPERATORS=str(OPERATOR)) as [small], small.tapping(range(1, 21)):
        operator = Person(small.simulator, OPERATOR)
        heavy = Crowd(small.simulator, small.process, "large", resolve(large))
        gc.freeze()  # or the simulator would stop, and every user with it, each time that the large KB is collected
        await row("With nothing else going on", asyncio.sleep(SECONDS))
        operator.upload("large.yaml", data)
        await row(f"During an upload of {LARGE[0]:,} hypotheses", until_shown("Dry run"))
        operator.tap("Publish")
        await row("While it is published", until_shown("Published"))
        await row("While it is first opened", heavy.use(100, taps=1))
        async with heavy.tapping(range(101, 121)):
            await row("Beside 20 users of it", asyncio.sleep(SECONDS))


async def main():
    for part in (neighbours, stored, memory):
        await part()


if __name__ == "__main__":
    uvloop.run(main())
