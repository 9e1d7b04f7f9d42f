"""Whether taps stay cheap as things pile up: python -m tests.benchmarks.endurance"""

import asyncio
import sqlite3
import time
from contextlib import closing

import uvloop

from bot.simulator.person import Person
from kb.writing import write
from tests.benchmarks.crowd import crowds
from tests.benchmarks.sizes import sized
from tests.samples import generated, generated_file

SAMPLE = {"sample": generated(200, 100)}
OPERATOR = 900_000_001
STORED, USERS, WAVE, SECONDS = sized((1_000_000, 1000, 500, 5), (100, 5, 1, 0.2))
LARGE = sized((10_000, 2_000), (20, 20))


def store_a_million(database, entry, count=STORED):
    """Store finished consultations, twenty to a user, whose ids lie among those of the users to come."""
    moves = ",".join(f'["answer","q{q}",{5 if q % 3 else -5}]' for q in range(8))
    state = f'{{"moves":[{moves}],"ask_until":0,"detours":[],"ended":true,"prompt":null,"picked":false}}'
    with closing(sqlite3.connect(database)) as db, db:
        db.executemany("INSERT INTO users (id) VALUES (?)", ((user,) for user in range(1, count // 20 + 1)))
        db.executemany(
            "INSERT INTO consultations (id, user_id, kb, version, revision, state, updated, answers, leader, outcome)"
            " VALUES (?, ?, ?, ?, 9, ?, ?, 8, ?, ?)",
            (
                (
                    n + 1,
                    n % (count // 20) + 1,
                    entry.id,
                    entry.version,
                    state,
                    time.time(),
                    leader,
                    leader if n % 9 == 0 else None,
                )
                for n in range(count)
                for leader in [f"Cause {n % 200}"]
            ),
        )


async def memory():
    async with crowds(SAMPLE, latency=0) as [crowd]:
        sizes = []
        for wave in range(40):
            await asyncio.gather(*(crowd.use(1 + WAVE * wave + n, taps=10) for n in range(WAVE)))
            sizes.append(crowd.process.memory_info().rss / 2**20)
    print("| Memory after 50,000, 100,000, 150,000 and 200,000 taps from 20,000 users |", end=" ")
    print(", ".join(f"{size:.0f}" for size in sizes[9::10]), "MB |")


async def stored():
    costs = []
    for prepare in (None, store_a_million):
        async with crowds(SAMPLE, prepare) as [crowd], crowd.tapping(range(1, USERS + 1)):
            costs.append((await crowd.measure(asyncio.sleep(2 * SECONDS))).cpu_ms_per_tap)
    print("| CPU per tap with no stored consultations, and with a million | {:.2f}, {:.2f} ms |".format(*costs))


async def neighbours():
    large = generated(*LARGE)

    async def upload(simulator):
        operator = Person(simulator, OPERATOR)
        operator.upload("large.yaml", data)
        while "Dry run" not in operator.screen.text:
            await asyncio.sleep(0.1)

    def row(title, run):
        print(f"| Small KB's wait {title} (median, 95th percentile) | {run.wait_ms:.0f}, {run.slow_wait_ms:.0f} ms |")

    data = write(generated_file(*LARGE), "yaml")
    async with (
        crowds(SAMPLE | {"large": large}, LIKELIER_OPERATORS=str(OPERATOR)) as [small, heavy],
        small.tapping(range(1, 21)),
    ):
        row("with nothing else going on", await small.measure(asyncio.sleep(SECONDS)))
        row("during an upload of 10,000 hypotheses", await small.measure(upload(small.simulator)))
        row("while that KB is first loaded", await small.measure(heavy.use(100, taps=1)))
        async with heavy.tapping(range(101, 121)):
            row("beside 20 users of that KB", await small.measure(asyncio.sleep(SECONDS)))


async def main():
    print("| | |\n|---|---|")
    for part in (neighbours, stored, memory):
        await part()


if __name__ == "__main__":
    uvloop.run(main())
