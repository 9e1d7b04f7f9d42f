"""python-telegram-bot's `Bot`, with a short way for the calls whose fields and result are plain JSON.

PTB wraps each field of a request in an object, and builds objects for a result that nobody reads. For a tap's two
calls that would be a tenth of the whole cost.
"""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import orjson
from telegram import Bot
from telegram.error import BadRequest, Conflict, Forbidden, InvalidToken, NetworkError, RetryAfter, TelegramError

from bot.telegram.request import AiohttpRequest

_ERRORS: dict[int, type[TelegramError]] = {  # as PTB names them
    HTTPStatus.BAD_REQUEST: BadRequest,
    HTTPStatus.UNAUTHORIZED: InvalidToken,
    HTTPStatus.FORBIDDEN: Forbidden,
    HTTPStatus.NOT_FOUND: InvalidToken,
    HTTPStatus.CONFLICT: Conflict,
}


class Api(Bot):
    def __init__(self, token: str, root: str, proxy: str | None) -> None:
        # The long poll has connections of its own, so that it never queues behind replies.
        self._calls, self._polls = AiohttpRequest(proxy), AiohttpRequest(proxy)
        super().__init__(token, f"{root}/bot", f"{root}/file/bot", self._calls, self._polls)

    async def call(self, method: str, fields: Mapping[str, Any]) -> Any:
        """Call a method of the Bot API, and give its result. Fields that are None are left out."""
        body = orjson.dumps({name: value for name, value in fields.items() if value is not None})
        request = self._polls if method == "getUpdates" else self._calls
        status, payload = await request.post_json(f"{self.base_url}/{method}", body, fields.get("timeout", 0))
        if status == HTTPStatus.OK:
            return request.parse_json_payload(payload)["result"]
        raise _error(status, payload)


def _error(status: int, payload: bytes) -> TelegramError:
    try:
        reply = AiohttpRequest.parse_json_payload(payload)
    except TelegramError:  # a proxy's own page
        reply = {}
    if seconds := reply.get("parameters", {}).get("retry_after"):
        return RetryAfter(seconds)
    return _ERRORS.get(status, NetworkError)(reply.get("description") or f"HTTP status {status}")
