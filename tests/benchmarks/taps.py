"""The cost of a tap, against the usual bots and a bare one, through real processes and HTTP.

python -m tests.benchmarks.taps [BOT...]

The bots take turns for several rounds, so that a busy moment doesn't fall on one alone. Each figure is the median.
The PTB bots take a minute just to warm up, so they run only once.
"""

import asyncio
import sys
from pathlib import Path
from statistics import median

import uvloop

from tests.benchmarks.crowd import LATENCY, Figures, crowds
from tests.benchmarks.sizes import SMOKE, sized
from tests.process import LIKELIER
from tests.samples import generated

USERS, SECONDS, ROUNDS = sized((1000, 10, 3), (5, 1, 1))
PEER = sys.executable, str(Path(__file__).with_name("peers.py"))
BOTS = {  # each with its command, and the settings of its KB
    "Likelier": ((LIKELIER, "run"), {}),
    "Likelier, plain interview": ((LIKELIER, "run"), {"ticks": 1, "something_else": 0}),
    "bare aiohttp": ((*PEER, "bare"), {}),
    "usual aiogram": ((*PEER, "aiogram"), {}),
    "usual PTB": ((*PEER, "ptb", "256"), {}),  # its default
    "usual PTB, 32 connections": ((*PEER, "ptb", "32"), {}),  # httpx's cost grows with its pool
}


async def measure(bot, users, seconds):
    command, settings = BOTS[bot]
    kbs = {"sample": generated(200, 100, **settings)}
    async with crowds(kbs, command=command) as [crowd], crowd.tapping(range(1, users + 1)):
        return await crowd.measure(asyncio.sleep(seconds))


async def main(bots):
    print(f"{USERS} users, {LATENCY * 1000:.0f} ms of API latency, a KB of 200 hypotheses and 100 questions")
    print("The simulator has none of Telegram's rate limits.\n")
    rounds = {bot: [] for bot in bots}
    for bot in bots * ROUNDS:
        if not ("PTB" in bot and rounds[bot]):
            rounds[bot].append(await measure(bot, USERS, SECONDS))
    runs = {bot: Figures(*map(median, zip(*each, strict=True))) for bot, each in rounds.items()}
    print(f"| Bot | taps/s | CPU ms per tap | {bots[0]}'s CPU against it | A lone user's wait, ms |")
    print("|---|---|---|---|---|")
    for bot, run in runs.items():
        lone = run if SMOKE else await measure(bot, 1, 3)
        ratio = runs[bots[0]].cpu_ms_per_tap / run.cpu_ms_per_tap
        print(f"| {bot} | {run.taps_per_second:.0f} | {run.cpu_ms_per_tap:.2f} | {ratio:.2f}× | {lone.wait_ms:.0f} |")


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1:] or list(BOTS)))
