"""What the simulator refuses, as Telegram's server does."""

import pytest

from bot.simulator.person import Person
from bot.simulator.rules import Refusal
from bot.simulator.telegram import Telegram

PINK = {"inline_keyboard": [[{"text": "Go", "callback_data": "go", "style": "pink"}]]}


@pytest.mark.parametrize(
    ("method", "given", "cause"),
    [
        ("setWebhook", {"url": "http://bot.example.org"}, "HTTPS"),
        ("setWebhook", {"url": "https://bot.example.org:8080"}, "only on ports"),
        ("setMyCommands", {"commands": [], "scope": {"type": "chat", "chat_id": 9}}, "chat not found"),
        ("setMyCommands", {"commands": [], "language_code": "zh-hans"}, "language code"),
        ("setMyShortDescription", {"short_description": "x" * 121}, "too long"),
        ("deleteMessage", {"chat_id": 1, "message_id": 99}, "not found"),
        ("deleteMessage", {"chat_id": 1, "message_id": 1}, "can't be deleted"),
        ("sendMessage", {"chat_id": 1, "text": "Hi", "message_thread_id": 4}, "thread not found"),
        ("sendMessage", {"chat_id": 1, "text": "Hi", "reply_markup": PINK}, "button style"),
        ("sendMessage", {"chat_id": 1, "text": "<tg-time>Now</tg-time>", "parse_mode": "HTML"}, "date-time"),
        ("sendChatAction", {"chat_id": 1, "action": "thinking"}, "parameter action"),
    ],
)
async def test_a_faulty_request_is_refused(method, given, cause):
    telegram = Telegram()
    Person(telegram, 1).send("Hello")
    telegram.clock.advance(49 * 3600)
    with pytest.raises(Refusal, match=cause):
        await telegram.methods[method](given)


async def test_an_offset_repeated_at_once_gets_one_update():
    telegram, sizes = Telegram(), []
    for text in "abc":
        Person(telegram, 1).send(text)
    for pause in 0, 0, 1:
        telegram.clock.advance(pause)
        sizes.append(len(await telegram.methods["getUpdates"]({})))
    assert sizes == [3, 1, 3]
