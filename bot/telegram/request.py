"""python-telegram-bot's requests over aiohttp, which takes a fraction of httpx's CPU time for each."""

import ssl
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
_JSON = {"Content-Type": "application/json"}
_SOCKS = {
    **dict.fromkeys(("socks", "socks5", "socks5h"), ProxyType.SOCKS5),
    **dict.fromkeys(("socks4", "socks4a"), ProxyType.SOCKS4),
}
_PROXY_ERRORS = ProxyError, ProxyConnectionError, ProxyTimeoutError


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
