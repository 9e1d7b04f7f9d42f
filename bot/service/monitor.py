"""/health and /metrics, on a port of their own, so that publishing the webhook doesn't publish them."""

import asyncio
import time

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, generate_latest

from bot.store.database import Database, Unavailable
from bot.telegram.pulse import Pulse
from bot.telegram.saving import Saver

PATIENCE_SECONDS = 3
STUCK_SECONDS = 600  # twice the time limit for reading an upload

DEPTH = Gauge("likelier_inbox_depth", "Updates that are stored and not yet answered, over all replicas.")
HEALTHY = Gauge("likelier_healthy", "1 if /health passes, and 0 if it fails.")


def application(db: Database, pulse: Pulse, saver: Saver) -> web.Application:
    async def health(request: web.Request) -> web.Response:
        trouble = await _examine(db, pulse, saver)
        return web.Response(status=503 if trouble else 200, text=trouble or "ok")

    async def metrics(request: web.Request) -> web.Response:
        HEALTHY.set(not await _examine(db, pulse, saver))
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    return app


async def _examine(db: Database, pulse: Pulse, saver: Saver) -> str | None:
    """Measure the inbox, and say what is wrong, if anything is."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            [(depth, oldest)] = await db.read("SELECT count(*), min(received) FROM inbox WHERE chat IS NOT NULL")
    except (Unavailable, TimeoutError):
        DEPTH.set(float("nan"))
        return "The database can't be reached."
    DEPTH.set(depth)
    if pulse.stopped:
        return "Updates have stopped coming in. The log says why."
    if depth and time.time() - oldest > STUCK_SECONDS:
        return "An update has waited over ten minutes for its reply. The log says why."
    return saver.trouble
