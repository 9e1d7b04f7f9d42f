"""What /forget leaves in SQLite's files, and what erasing costs: python -m tests.benchmarks.erasing [CONSULTATIONS]

A real process, on a database that already holds that many consultations. 600 users consult, 40 at a time, and half of
them use /forget. Then 20 others tap without pause for the minute that the manual allows, and the files are searched.
"""

import asyncio
import re
import sys

import uvloop

from bot.simulator.person import Person
from tests.benchmarks.crowd import crowds
from tests.benchmarks.endurance import store_a_million
from tests.benchmarks.sizes import sized
from tests.samples import generated, written

USERS = range(5_000_000_000, 5_000_000_000 + sized(600, 40))
TAPPERS = range(10**6, 10**6 + 20)
QUIZ = written(
    {
        name: (0.5, {"size": {"between": span}, "a": p, "b": p})
        for name, span, p in (("A", (0, 700), 0.8), ("B", (0, 900), 0.3))
    },
    {"size": {"text": "How large?", "values": (0, 1000), "first": True}},
    stop="all",
)


def typed_answer(user):
    return f"{user - USERS[0]}.03125"


def forms(user):
    """Give a user's id as text, as a column and as a row's key, and their typed answer."""
    key = bytes(user >> shift & 127 | (128 if shift else 0) for shift in range(28, -1, -7))
    return b"%d" % user, user.to_bytes(6), key, typed_answer(user).encode()


def traced(folder):
    stored = b"".join(path.read_bytes() for path in folder.iterdir())
    text, column, key, _answer = forms(USERS[0])
    patterns = text[:-3] + rb"\d{3}", re.escape(column[:-2]) + b"..", re.escape(key[:-2]) + b".."
    found = {match for pattern in patterns for match in re.findall(pattern, stored, re.DOTALL)}
    for answer in re.finditer(rb"\.03125", stored):
        found.add(re.search(rb"\d*$", stored[answer.start() - 3 : answer.start()])[0] + answer[0])
    return {user for user in USERS if found.intersection(forms(user))}


async def visit(person, forgets):
    async def reply(text):
        while not any(text in output.text for output in person.read()):
            await person.chat.arrived.wait()

    person.send("/start quiz")
    await reply("question 1")
    await asyncio.sleep(0.1)  # text that comes before the bot knows that its screen has arrived is not an answer
    person.send(typed_answer(person.id))
    await reply("question 2")
    person.tap("Yes")
    await reply("question 3")
    if forgets:
        person.send("/forget")
        await reply("can't be undone")
        person.tap("Delete everything")
        await reply("I hold nothing")


async def main(count):
    databases = []

    def prepare(database, entry):
        databases.append(database)
        store_a_million(database, entry, count)

    async with crowds({"sample": generated(200, 100), "quiz": QUIZ}, prepare) as [crowd, _quiz]:
        for first in range(0, len(USERS), 40):
            await asyncio.gather(*(visit(Person(crowd.simulator, id), id % 2) for id in USERS[first : first + 40]))
        async with crowd.tapping(TAPPERS):
            run = await crowd.measure(asyncio.sleep(60))
        megabytes, found = databases[0].stat().st_size / 10**6, traced(databases[0].parent)
    left = [user for user in found if user % 2]
    print("| Consultations | MB | Forgotten users with a trace | Median wait, ms | 95th percentile | Longest |")
    print("|---|---|---|---|---|---|")
    waits = f"{run.wait_ms:.0f} | {run.slow_wait_ms:.0f} | {run.longest_wait_ms:,.0f}"
    print(f"| {count:,} | {megabytes:.0f} | {len(left)} of {len(USERS) // 2} | {waits} |")
    assert found == set(USERS[::2]), "the search must find all those who stayed, and none of the rest"


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1]) if sys.argv[1:] else sized(1_000_000, 100)))
