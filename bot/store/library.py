"""Compiled KB versions and engine steps. Both are bounded caches of things that can't go stale."""

import asyncio
from typing import NamedTuple

from cachetools import LRUCache

from bot.store import catalogue
from bot.store.database import Database
from engine.interview import Engine, Move, Step
from kb.schema import KBFile

ENGINE_BYTES = 512 * 2**20
STEP_BYTES = 48 * 2**20
LARGE = 30_000  # a model of more cells than this takes over a millisecond a step, so it works off the event loop


class _Compiled(NamedTuple):
    engine: Engine
    bytes: int  # roughly


class Library:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._engines: LRUCache[int, _Compiled] = LRUCache(ENGINE_BYTES, lambda compiled: compiled.bytes)
        self._steps: LRUCache[tuple[int, tuple[Move, ...]], Step] = LRUCache(STEP_BYTES, _step_bytes)
        self._compiling: dict[int, asyncio.Task[Engine]] = {}

    async def engine(self, version: int) -> Engine:
        if compiled := self._engines.get(version):
            return compiled.engine
        if version not in self._compiling:
            self._compiling[version] = asyncio.create_task(self._compile(version))
        return await self._compiling[version]

    async def step(self, version: int, moves: tuple[Move, ...]) -> Step:
        if step := self._steps.get((version, moves)):
            return step
        before = self._steps.get((version, moves[:-1]))
        engine = before.engine if before else await self.engine(version)

        def work_out() -> Step:
            step = before.then(moves[-1]) if before else engine.replay(moves)
            step.next  # noqa: B018 (the costly part is worked out here, and the step keeps it)
            return step

        step = await asyncio.to_thread(work_out) if engine.model.size > LARGE else work_out()
        self._steps[version, moves] = step
        return step

    async def _compile(self, version: int) -> Engine:
        try:
            body = await catalogue.body(self._db, version)
            engine = await asyncio.to_thread(lambda: Engine(KBFile.model_validate_json(body)))
            weight = 50_000 + 20 * len(body) + 30 * engine.model.size
            self._engines[version] = _Compiled(engine, min(weight, ENGINE_BYTES // 2))
            return engine
        finally:
            del self._compiling[version]


def _step_bytes(step: Step) -> int:
    kb = step.engine.kb
    return 3_000 + 150 * len(step.moves) + 20 * len(kb.questions) + 40 * len(kb.hypotheses)
