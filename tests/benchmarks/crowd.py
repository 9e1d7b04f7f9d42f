"""Simulated users in a closed loop: each taps again as soon as its next screen has come."""

import asyncio
import random
import re
import time
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from bot.simulator.person import Person
from bot.simulator.server import Simulator
from tests.process import bot_process, stock

LATENCY = 0.05
SIGN = re.compile(r"sign number (\d+)")


class Figures(NamedTuple):
    taps_per_second: float
    cpu_ms_per_tap: float
    wait_ms: float  # the median, from a tap to its screen
    slow_wait_ms: float  # the 95th percentile
    longest_wait_ms: float


class Crowd:
    """Each user has one of the KB's hypotheses, and answers and ticks by its likelihoods."""

    def __init__(self, simulator, process, slug, kb):
        self.simulator, self.process, self._slug = simulator, psutil.Process(process.pid), slug
        self._evidence = list(kb.knowledge.links.values())
        self.waits = []

    async def use(self, id, taps=10**9):
        person, rng = Person(self.simulator, id), random.Random(id)
        evidence = rng.choice(self._evidence)

        def has(number):
            return rng.random() < evidence.get(f"q{number}", (0.02,))[0]

        person.send(f"/start {self._slug}")
        await person.chat.arrived.wait()
        plan = []  # the places of the buttons still to be tapped on a screen of ticks
        for _ in range(taps):
            screen = person.read()[-1]
            labels = [button["text"] for button in screen.buttons]
            if not plan and (signs := SIGN.findall("\n".join(labels))):
                plan = [*(place for place, number in enumerate(signs) if has(number)), len(signs)]  # and then Done
            if plan:
                button = screen.buttons[plan.pop(0)]
            elif "Yes" in labels:  # a result may name a sign too
                button = screen.buttons[labels.index("Yes" if has(SIGN.search(screen.text)[1]) else "No")]
            elif "Start again" in labels:
                button, evidence = screen.buttons[labels.index("Start again")], rng.choice(self._evidence)
            else:
                button = screen.buttons[labels.index("More")]
            began = time.perf_counter()
            person.press(button["callback_data"], screen)
            await person.chat.arrived.wait()
            self.waits.append(time.perf_counter() - began)

    @asynccontextmanager
    async def tapping(self, ids):
        tasks = [asyncio.create_task(self.use(id)) for id in ids]
        try:
            while len(self.waits) < 2 * len(tasks) and not any(task.done() for task in tasks):  # to warm up
                await asyncio.sleep(0.1)
            yield
            for task in filter(asyncio.Task.done, tasks):  # a user who got lost would make the figures look good
                task.result()
        finally:
            for task in tasks:
                task.cancel()

    async def measure(self, during):
        self.waits.clear()
        began, cpu = time.perf_counter(), sum(self.process.cpu_times()[:2])
        await during
        while not self.waits:  # it was over before any tap was
            await asyncio.sleep(0.01)
        seconds, cpu, waits = time.perf_counter() - began, sum(self.process.cpu_times()[:2]) - cpu, sorted(self.waits)
        spread = median(waits), waits[int(0.95 * len(waits))], waits[-1]
        return Figures(len(waits) / seconds, 1000 * cpu / len(waits), *(1000 * wait for wait in spread))


@asynccontextmanager
async def crowds(kbs, prepare=None, latency=LATENCY, **options):
    """Start a bot on some KBs, by slug, and give a crowd for each. `prepare` can fill its database first."""
    with TemporaryDirectory() as folder:
        database = Path(folder) / "bot.db"
        entries = await stock(database, **kbs)
        if prepare:
            prepare(database, entries[0])
        async with Simulator(latency).serving() as simulator, bot_process(simulator, database, **options) as process:
            yield [Crowd(simulator, process, slug, kb) for slug, kb in kbs.items()]
