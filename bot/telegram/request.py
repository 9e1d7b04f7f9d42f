"""python-telegram-bot's requests over aiohttp, which takes a fraction of httpx's CPU time for each."""

from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import orjson
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.telegram.meters import API_ERRORS

CONNECTIONS = 256
SECONDS = 15
FILE_SECONDS = 120
_JSON = {"Content-Type": "application/json"}


def environment_proxy(url: str) -> str | None:
    """Look the proxy up once. aiohttp's own `trust_env` would do it in a thread for every request."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = None if proxy_bypass(parts.netloc) else proxies.get(parts.scheme) or proxies.get("all")
    return proxy if not proxy or "://" in proxy else f"http://{proxy}"


class AiohttpRequest(BaseRequest):
    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy

    @property
    def read_timeout(self) -> float:
        return SECONDS

    async def initialize(self) -> None:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=CONNECTIONS),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=self._proxy,
        )

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        body: aiohttp.FormData | bytes | None = None
        if request_data and request_data.contains_files:
            body = aiohttp.FormData(request_data.json_parameters, quote_fields=False)
            for field, (name, content, kind) in request_data.multipart_data.items():
                body.add_field(field, content, filename=name, content_type=kind)
        elif request_data:
            body = orjson.dumps(request_data.parameters)
        is_json = isinstance(body, bytes)
        seconds = read_timeout if isinstance(read_timeout, int | float) else SECONDS if is_json else FILE_SECONDS
        try:
            async with self._session.request(
                method, url, data=body, headers=_JSON if is_json else None, timeout=aiohttp.ClientTimeout(seconds)
            ) as response:
                if not response.ok:
                    API_ERRORS.labels(response.status).inc()
                if response.status == HTTPStatus.NOT_FOUND and response.content_type != "application/json":
                    raise NetworkError("404 from something other than the Bot API")  # PTB would blame the token
                return response.status, await response.read()
        except TimeoutError:
            API_ERRORS.labels("timeout").inc()
            raise TimedOut from None
        except aiohttp.ClientError as error:  # its text may hold the URL, and with that the token
            API_ERRORS.labels("network").inc()
            raise NetworkError(type(error).__name__) from None
