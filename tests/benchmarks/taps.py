"""The cost of a tap, against the usual bots, through real processes and HTTP: python -m tests.benchmarks.taps"""

import asyncio
import sys
from pathlib import Path

import uvloop

from tests.benchmarks.crowd import LATENCY, crowds
from tests.benchmarks.sizes import SMOKE, sized
from tests.process import LIKELIER
from tests.samples import generated

USERS, SECONDS = sized((1000, 15), (5, 1))
PEERS = str(Path(__file__).with_name("peers.py"))
BOTS = {
    "Likelier": (LIKELIER, "run"),
    "usual PTB": (sys.executable, PEERS, "ptb", "256"),  # its default
    "usual PTB, 32 connections": (sys.executable, PEERS, "ptb", "32"),  # httpx's cost grows with its pool
    "usual aiogram": (sys.executable, PEERS, "aiogram"),
}


async def measure(command, users, seconds):
    async with crowds({"sample": generated(200, 100)}, command=command) as [crowd], crowd.tapping(range(1, users + 1)):
        return await crowd.measure(asyncio.sleep(seconds))


async def main():
    print(f"{USERS} users, {LATENCY * 1000:.0f} ms of API latency, a KB of 200 hypotheses and 100 questions")
    print("The simulator has none of Telegram's rate limits.\n")
    print("| Bot | taps/s | CPU ms per tap | Likelier's taps/s | Likelier's CPU | A lone user's wait, ms |")
    print("|---|---|---|---|---|---|")
    ours = None
    for name, command in BOTS.items():
        run = await measure(command, USERS, SECONDS)
        lone = run if SMOKE else await measure(command, 1, 3)
        ours = ours or run
        ratios = f"{ours.taps_per_second / run.taps_per_second:.1f}× | {ours.cpu_ms_per_tap / run.cpu_ms_per_tap:.2f}×"
        print(f"| {name} | {run.taps_per_second:.0f} | {run.cpu_ms_per_tap:.2f} | {ratios} | {lone.wait_ms:.0f} |")


if __name__ == "__main__":
    uvloop.run(main())
