import asyncio
import io
from urllib.parse import urljoin

import aiohttp
import orjson
import pytest

from bot.service.settings import Settings, StartError
from bot.simulator.delivery import delivering
from bot.simulator.person import Person
from bot.simulator.rules import Refusal
from bot.simulator.server import Fault
from bot.simulator.telegram import TOKEN, Telegram
from bot.store.database import Unavailable
from bot.telegram import webhook
from tests.bot.deployment import free_port, hook_url
from tests.bot.visitor import Visitor, until
from tests.samples import example


@pytest.fixture
async def stage(open_stage):
    return await open_stage(example("car", stop="all"), webhook_url=hook_url())


def greeting():
    return Person(Telegram(), 7).send("/start kb0")


async def post(stage, body, secret=..., path=""):
    hook = stage.simulator.webhook
    headers = {} if secret is None else {webhook.SECRET_HEADER: hook["secret_token"] if secret is ... else secret}
    data = io.BytesIO(body if isinstance(body, bytes) else orjson.dumps(body))
    async with aiohttp.request("POST", urljoin(hook["url"], path), data=data, headers=headers) as response:
        return response.status


async def stored(stage):
    return await stage.app.services.db.read("SELECT id FROM inbox")


def switch(stage, **settings):
    stage.settings = Settings.model_validate(dict(stage.settings) | settings)


async def test_a_consultation_runs_by_webhook_with_no_other_setting(open_stage, database):
    stage = await open_stage(example("car", stop="all"), webhook_url=hook_url(), database=database)
    async with delivering(stage.simulator):
        user = await Visitor(stage).begins()
        await user.says("no")
    assert await user.answers() == ["It only clicks", -5]
    assert not stage.simulator.calls["getUpdates"]


async def test_the_secret_lasts_over_restarts_and_urls_and_hides_the_token(stage):
    secret = stage.simulator.webhook["secret_token"]
    switch(stage, webhook_url=hook_url())
    stage.simulator.clock.advance(1)
    await stage.restart()
    assert stage.simulator.webhook["secret_token"] == secret != webhook.derived_secret(TOKEN + "2")
    assert len(secret) >= 32 and TOKEN.partition(":")[2] not in secret


async def test_a_configured_secret_is_the_only_one(open_stage):
    stage = await open_stage(example("car"), webhook_url=hook_url(), webhook_secret="our-own")
    assert [await post(stage, greeting(), secret) for secret in (webhook.derived_secret(TOKEN), "our-own")] == [
        403,
        200,
    ]


async def test_what_is_not_an_update_from_telegram_is_refused_and_not_stored(stage):
    for secret in None, "", "wrong", "пароль":
        assert await post(stage, greeting(), secret) == 403
    for body in b"", b"{", b"\xff", [], {"message": {"from": {}}}, greeting() | {"update_id": "1"}:
        assert await post(stage, body) == 400
    assert await post(stage, greeting(), path="/metrics") == 404
    assert await post(stage, greeting() | {"padding": "x" * 2**20}) == 413
    assert not await stored(stage)


async def test_an_update_that_needs_no_reply_is_confirmed(stage):
    assert await post(stage, {"update_id": 1, "edited_message": greeting()["message"]}) == 200


async def test_an_update_is_confirmed_only_once_it_is_committed(stage, monkeypatch):
    async def fail(statements):
        raise Unavailable("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(stage.app.services.db, "write", fail)
        assert await post(stage, greeting()) == 503
    assert await post(stage, greeting()) == 200
    assert await stored(stage) == [(greeting()["update_id"],)]


async def test_an_update_delivered_many_times_is_answered_once(stage):
    assert await asyncio.gather(*(post(stage, greeting()) for _copy in range(5))) == [200] * 5
    await stage.settle()
    assert await post(stage, greeting()) == 200
    await stage.settle()
    assert len(stage.simulator.chats[7].unread) == 1


async def test_text_that_a_later_tap_overtook_does_not_answer_the_next_question(open_stage, database):
    stage = await open_stage(example("car", stop="all"), webhook_url=hook_url(), database=database)
    stage.simulator.clock.now = lambda: 1_800_000_000  # all within one of Telegram's seconds
    async with delivering(stage.simulator):
        user = await Visitor(stage).begins()
    for update in reversed([user.send("no"), user.tap("Yes")]):
        assert await post(stage, update) == 200
        await stage.app.dispatcher.idle()
    assert await user.answers() == ["It only clicks", 5]


async def test_switching_either_way_loses_and_repeats_nothing(open_stage, database):
    stage = await open_stage(example("car", stop="all"), database=database)
    async with delivering(stage.simulator):
        user = await Visitor(stage).begins()
        for url in hook_url(), None:
            stage.simulator.faults.append(hang := Fault("editMessageText", "hang"))
            unanswered = user.tap("Yes")
            await until(lambda hang=hang: not hang.times)
            await stage.stop()
            stage.simulator.push(unanswered)  # as if its confirmation had been lost
            Person(stage.simulator, newcomer := next(stage.simulator.message_ids)).send("/start kb0")
            switch(stage, webhook_url=url)
            await stage.start()
            await until(lambda newcomer=newcomer: user.chat.unread and stage.simulator.chats[newcomer].unread)
            await user.reply()
    assert await user.answers() == ["It only clicks", 5, 5]


async def test_registering_waits_its_turn_and_a_refusal_stops_the_start(stage):
    stage.simulator.webhook = {}
    stage.simulator.faults.append(Fault("setWebhook", Refusal("Conflict: terminated by other setWebhook", 409)))
    await stage.restart()
    assert stage.simulator.webhook
    stage.simulator.clock.advance(1)
    switch(stage, webhook_url="http://bot.example.org/hook", webhook_listen=str(free_port()))
    with pytest.raises(StartError, match=r"(?i)HTTPS URL.*LIKELIER_WEBHOOK_URL"):
        await stage.restart()
    stage.simulator.mistakes.pop()


async def test_a_polling_start_that_fails_leaves_the_webhook(stage, tmp_path):
    switch(stage, webhook_url=None, database=str(tmp_path))
    with pytest.raises(Unavailable):
        await stage.restart()
    assert stage.simulator.webhook


@pytest.mark.parametrize(
    ("url", "listen", "expected"),
    [
        ("https://bot.example.org/hook", None, ("0.0.0.0", 8080)),
        ("https://bot.example.org:8443", None, ("0.0.0.0", 8443)),
        ("http://127.0.0.1:9000/hook", None, ("127.0.0.1", 9000)),
        ("https://bot.example.org:8443/hook", "9000", ("127.0.0.1", 9000)),
        ("https://bot.example.org/hook", "[::]:9000", ("::", 9000)),
    ],
)
def test_where_the_webhook_listens(url, listen, expected):
    assert Settings(webhook_url=url, webhook_listen=listen).webhook_address == expected
