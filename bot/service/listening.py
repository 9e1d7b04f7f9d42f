"""Serve HTTP for as long as a block lasts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.service.settings import Address, StartError


@asynccontextmanager
async def listening(app: web.Application, address: Address, setting: str) -> AsyncIterator[None]:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5, auto_decompress=False)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, address.host, address.port).start()
        except OSError as error:
            raise StartError(f"Port {address.port} can't be used ({error.strerror}). Change {setting}.") from None
        yield
    finally:
        await runner.cleanup()
