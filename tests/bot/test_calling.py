"""The short way to the Bot API, and trying again."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from telegram.error import BadRequest, Conflict, Forbidden, InvalidToken, NetworkError, TelegramError

from bot import retrying
from bot.telegram.api import Api
from bot.telegram.failures import is_passing

ME = '{"ok": true, "result": {"id": 1, "is_bot": true, "first_name": "Bot"}}'


async def called(status, body, kind="application/json"):
    async def answer(request):
        if request.match_info["method"] == "getMe":
            return web.json_response(text=ME)
        assert await request.json() == {"chat_id": 1}
        return web.Response(status=status, text=body, content_type=kind)

    app = web.Application()
    app.router.add_post("/{token}/{method}", answer)
    async with TestServer(app, host="127.0.0.1") as server, Api("1:x", f"http://127.0.0.1:{server.port}", None) as bot:
        return await bot.call("sendMessage", {"chat_id": 1, "message_thread_id": None})


@pytest.mark.parametrize(
    ("status", "error"),
    [
        (400, BadRequest),
        (401, InvalidToken),
        (403, Forbidden),
        (404, InvalidToken),
        (409, Conflict),
        (500, NetworkError),
    ],
)
async def test_a_refusal_is_raised_by_its_kind_and_in_telegrams_words(status, error):
    with pytest.raises(error, match="Not today") as raised:
        await called(status, '{"ok": false, "description": "Not today"}')
    assert raised.type is error


@pytest.mark.parametrize("status", [200, 404, 502])
async def test_a_proxys_own_page_is_a_passing_failure(status):
    with pytest.raises(TelegramError, check=is_passing):
        await called(status, "<html>", "text/html")


async def test_half_of_a_surrogate_pair_does_not_spoil_a_reply():
    assert await called(200, r'{"ok": true, "result": ["\ud83d", "fine"]}') == ["\ud83d", "fine"]


def failing(*errors):
    left = list(errors)

    async def attempt():
        if left:
            raise left.pop(0)
        return "done"

    return attempt


async def test_trying_ends_with_success_the_last_try_or_a_failure_that_will_not_pass(monkeypatch):
    def passes(error):
        return isinstance(error, OSError)

    monkeypatch.setattr(retrying, "FIRST_PAUSE", 0)
    assert await retrying.persist(failing(OSError(), OSError()), passes, tries=3) == "done"
    with pytest.raises(OSError, match="second"):
        await retrying.persist(failing(OSError("first"), OSError("second")), passes, tries=2)
    with pytest.raises(KeyError):
        await retrying.persist(failing(OSError(), KeyError()), passes)
