"""python-telegram-bot's requests over aiohttp, which takes a fraction of httpx's CPU time for each."""

import ssl
from collections.abc import Awaitable
from functools import cache
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
import orjson
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError, ProxyType
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.telegram.meters import API_ERRORS

CONNECTIONS = 256
SECONDS = 15
FILE_SECONDS = 120
_SOCKS = {
    **dict.fromkeys(("socks", "socks5", "socks5h"), ProxyType.SOCKS5),
    **dict.fromkeys(("socks4", "socks4a"), ProxyType.SOCKS4),
}
_PROXY_ERRORS = ProxyError, ProxyConnectionError, ProxyTimeoutError
_timeout = cache(aiohttp.ClientTimeout)


def environment_proxy(url: str) -> str | None:
    """Look the proxy up once. aiohttp's own `trust_env` would do it in a thread for every request."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = None if proxy_bypass(parts.netloc) else proxies.get(parts.scheme) or proxies.get("all")
    return proxy if not proxy or "://" in proxy else f"http://{proxy}"


def is_usable(proxy: str) -> bool:
    try:
        parts = urlsplit(proxy)
        return parts.scheme in ("http", "https", *_SOCKS) and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


@cache
def trusted() -> ssl.SSLContext:
    """Trust the system's authorities, which may include a company's own, and certifi's, as some Pythons have none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


class AiohttpRequest(BaseRequest):
    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy

    @property
    def read_timeout(self) -> float:
        return SECONDS

    async def initialize(self) -> None:
        parts, proxy = urlsplit(self._proxy or ""), self._proxy
        if kind := _SOCKS.get(parts.scheme):
            login = unquote(parts.username or ""), unquote(parts.password or "")
            # Where Telegram is blocked its name often is too, so the proxy looks it up. Plain SOCKS4 can't.
            remote_names, proxy = parts.scheme != "socks4", None
            connector: aiohttp.TCPConnector = ProxyConnector(
                parts.hostname or "", parts.port or 1080, kind, *login, remote_names, limit=CONNECTIONS, ssl=trusted()
            )
        else:
            connector = aiohttp.TCPConnector(limit=CONNECTIONS, ssl=trusted())
        self._session = aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar(), proxy=proxy)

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
        if request_data is None:  # a download
            return await self._send(method, url, FILE_SECONDS)
        if not request_data.contains_files:
            return await self.post_json(url, orjson.dumps(request_data.parameters))
        form = aiohttp.FormData(request_data.json_parameters, quote_fields=False)
        for field, (name, content, kind) in request_data.multipart_data.items():
            form.add_field(field, content, filename=name, content_type=kind)
        return await self._send(method, url, FILE_SECONDS, form)

    def post_json(self, url: str, body: bytes, held: float = 0) -> Awaitable[tuple[int, bytes]]:
        """Give the reply's status and body. `held` is how many seconds the server was asked to hold it back."""
        return self._send("POST", url, SECONDS + held, aiohttp.BytesPayload(body, content_type="application/json"))

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        try:
            parsed: dict[str, Any] = orjson.loads(payload)
        except ValueError:  # half of a surrogate pair in one user's text must not hold up the whole batch
            return BaseRequest.parse_json_payload(payload)
        return parsed

    async def _send(self, method: str, url: str, seconds: float, body: Any = None) -> tuple[int, bytes]:
        try:
            async with self._session.request(method, url, data=body, timeout=_timeout(seconds)) as response:
                if not response.ok:
                    API_ERRORS.labels(response.status).inc()
                if response.status == HTTPStatus.NOT_FOUND and response.content_type != "application/json":
                    raise NetworkError("404 from something other than the Bot API")  # PTB would blame the token
                return response.status, await response.read()
        except TimeoutError:
            API_ERRORS.labels("timeout").inc()
            raise TimedOut from None
        except (aiohttp.ClientError, OSError, EOFError, *_PROXY_ERRORS) as error:
            API_ERRORS.labels("network").inc()
            raise NetworkError(_cause(error)) from None


def _cause(error: Exception) -> str:
    """Say what failed, without aiohttp's own text, which may hold the URL and with that the token."""
    root = error.__cause__ or error
    if isinstance(root, ssl.SSLCertVerificationError):
        return (
            f"its TLS certificate is not trusted: {root.verify_message}; SSL_CERT_FILE can name an authority to trust"
        )
    if isinstance(root, ssl.SSLError):
        return f"TLS failed: {root.reason}"
    if isinstance(error, _PROXY_ERRORS):
        return f"the proxy failed: {error}"
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the proxy answered {error.status}"
    if isinstance(error, aiohttp.ClientConnectorError):
        return f"no connection to {error.host}:{error.port}: {error.strerror}"
    return type(error).__name__
