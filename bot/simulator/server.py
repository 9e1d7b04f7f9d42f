"""The simulator's HTTP server, on loopback, with the latency and the faults that a test asks for."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from ssl import SSLContext
from typing import Any, Literal, Self

import orjson
from aiohttp import web

from bot.simulator.rules import Refusal
from bot.simulator.telegram import TOKEN, Telegram
from bot.simulator.updates import Json

_JSON_FIELDS = ("reply_markup", "link_preview_options", "commands", "scope", "allowed_updates", "media", "message_ids")
_NUMBER_FIELDS = ("chat_id", "message_id", "message_thread_id")
_HARMLESS = ("not modified", "query is too old", "not found", "can't be deleted", "WEBPAGE_", "HTTP URL content")


@dataclass
class Fault:
    """What goes wrong with the next calls of a method. "lose reply" cuts the connection after the call has worked."""

    method: str
    effect: Refusal | Literal["cut", "lose reply", "hang"]
    chat: int | None = None  # any, unless given
    times: float = 1


class Simulator(Telegram):
    def __init__(self, latency: float = 0) -> None:
        super().__init__()
        self.url = ""
        self.latency = latency  # seconds for a round trip
        self.faults: list[Fault] = []
        self.calls: Counter[str] = Counter()
        self.mistakes: list[str] = []  # the refusals that a careful bot would never meet

    def inspect(self, method: str, request: Json) -> None:
        """See each request as it comes, for a subclass or a test to check."""

    @asynccontextmanager
    async def serving(self, port: int = 0, tls: SSLContext | None = None) -> AsyncIterator[Self]:
        app = web.Application(client_max_size=64 * 2**20)
        app.router.add_post("/bot{token}/{method}", self._call)
        app.router.add_get("/file/bot{token}/{path}", self._download)
        app.router.add_route("*", "/{path:.*}", _not_found)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01, handler_cancellation=True)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", port, backlog=1024, ssl_context=tls).start()
            self.url = f"{'https' if tls else 'http'}://127.0.0.1:{runner.addresses[0][1]}"
            yield self
        finally:
            await runner.cleanup()

    async def _call(self, http: web.Request) -> web.Response:
        method, request = http.match_info["method"], await _parameters(http)
        self.calls[method] += 1
        self.inspect(method, request)
        effect = self._fault(method, request)
        await asyncio.sleep(3600 if effect == "hang" else self.latency / 2)
        try:
            if http.match_info["token"] != TOKEN:
                raise Refusal("Unauthorized", 401)
            if isinstance(effect, Refusal):
                raise effect
            reply: Json = {"ok": True, "result": None if effect == "cut" else await self._run(method, request)}
        except Refusal as refusal:
            reply = {"ok": False, "error_code": refusal.code, "description": str(refusal)}
            if refusal.retry_after:
                reply["parameters"] = {"retry_after": refusal.retry_after}
        await asyncio.sleep(self.latency / 2)
        if isinstance(effect, str) and http.transport:
            http.transport.abort()
        return web.Response(
            status=reply.get("error_code", 200), body=orjson.dumps(reply), content_type="application/json"
        )

    async def _run(self, method: str, request: Json) -> Any:
        if method not in self.methods:
            raise Refusal("Not Found", 404)
        try:
            return await self.methods[method](request)
        except Refusal as refusal:
            if refusal.code == 400 and not any(words in str(refusal) for words in _HARMLESS):
                self.mistakes.append(f"{method}: {refusal}")
            raise

    def _fault(self, method: str, request: Json) -> Refusal | str | None:
        for fault in self.faults:
            if fault.times > 0 and fault.method in (method, "*") and fault.chat in (None, request.get("chat_id")):
                fault.times -= 1
                return fault.effect
        return None

    async def _download(self, http: web.Request) -> web.Response:
        self.calls["download"] += 1
        if self.local or http.match_info["token"] != TOKEN or http.match_info["path"] not in self.files:
            return await _not_found(http)
        return web.Response(body=self.files[http.match_info["path"]])


async def _not_found(http: web.Request) -> web.Response:
    return web.json_response({"ok": False, "error_code": 404, "description": "Not Found"}, status=404)


async def _parameters(http: web.Request) -> Json:
    if http.content_type == "application/json":
        return dict(orjson.loads(await http.read()))
    request: Json = {}
    for name, value in (await http.post()).items():
        if isinstance(value, web.FileField):
            with value.file as file:
                request[name] = value.filename, file.read()
        else:
            request[name] = orjson.loads(value) if name in (*_JSON_FIELDS, *_NUMBER_FIELDS) else value
    return request
