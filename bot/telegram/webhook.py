"""Updates by webhook. A 2xx confirms an update, so it is sent only after the update is committed to the inbox.

The webhook stays registered when a process stops: other replicas may be using it, and Telegram keeps what it can't
deliver.

Telegram posts a chat's taps and its messages from separate queues, so either can overtake the other. An overtaken tap
is stale by its revision. Overtaken text is dated back, so that it can't answer a screen that the tap brought.
"""

import asyncio
import hmac
import logging
import time
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

import orjson
from aiohttp import web
from telegram.constants import WebhookLimit
from telegram.error import InvalidToken, TelegramError

from bot.store import inbox
from bot.store.database import Database, Unavailable
from bot.telegram.api import Api
from bot.telegram.dispatcher import Dispatcher
from bot.telegram.failures import patiently
from bot.telegram.pulse import Pulse
from bot.telegram.updates import KINDS, to_event

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
BODY_BYTES = 2**20
TAKE_OVER_SECONDS = 2
CHECK_SECONDS = 20


def derived_secret(token: str) -> str:
    """Make a secret that every replica knows and no stranger does, and that doesn't give the token away."""
    return hmac.new(token.encode(), b"likelier webhook", "sha256").hexdigest()


def application(
    path: str, secret: str, username: str, db: Database, dispatcher: Dispatcher, pulse: Pulse
) -> web.Application:
    async def receive(request: web.Request) -> web.Response:
        if request.path != path:
            raise web.HTTPNotFound
        if not hmac.compare_digest(request.headers.get(SECRET_HEADER, "").encode(errors="replace"), secret.encode()):
            raise web.HTTPForbidden
        try:
            event = to_event(orjson.loads(await request.read()), username)
            if event and not all(type(number) is int and abs(number) < 2**62 for number in (event.id, event.chat)):
                raise ValueError
        except (ValueError, LookupError, TypeError, AttributeError):
            log.warning("a request to the webhook had the secret, but was not an update")
            raise web.HTTPBadRequest from None
        if event:
            try:
                if event.kind == "text":
                    event = replace(event, time=await inbox.sent_by(db, event))
                await dispatcher.store([event])
            except Unavailable as error:
                log.warning("an update can't be stored, and is left with Telegram: %s", error)
                raise web.HTTPServiceUnavailable from None
            dispatcher.wake([event.chat])
        pulse.beat()
        return web.Response()

    app = web.Application(client_max_size=BODY_BYTES)
    app.router.add_post("/{path:.*}", receive)
    return app


async def register(bot: Api, url: str, secret: str) -> None:
    """Set the webhook. Replicas that start together are told to wait their turn, so a failure is tried again."""
    most = WebhookLimit.MAX_CONNECTIONS_LIMIT
    await patiently(lambda: bot.set_webhook(url, max_connections=most, allowed_updates=KINDS, secret_token=secret))


async def take_over(dispatcher: Dispatcher) -> NoReturn:
    """Keep taking up what a dead replica has left in the inbox."""
    while True:
        try:
            await dispatcher.resume()
        except Unavailable as error:
            log.warning("the inbox can't be read: %s", error)
        await asyncio.sleep(TAKE_OVER_SECONDS)


async def watch(bot: Api, url: str, secret: str, pulse: Pulse) -> NoReturn:
    """Keep asking Telegram how its deliveries go. From here, a quiet day and a broken proxy look the same."""
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        try:
            info = await bot.call("getWebhookInfo", {})
        except InvalidToken:
            raise
        except TelegramError as error:
            log.warning("the webhook can't be checked: %s: %s", type(error).__name__, error)
            continue
        if not isinstance(info, dict) or not info.get("url"):
            log.error("The webhook was removed, perhaps by a polling bot with this token. It is being set again.")
            with suppress(TelegramError):
                await register(bot, url, secret)
        elif info["url"] != url:  # taking it back would start a tug of war
            log.error("The webhook points elsewhere. Stop the other bot with this token, and restart this one.")
        elif info.get("pending_update_count") and info.get("last_error_date", 0) > time.time() - 300:
            log.error("Telegram can't deliver to the webhook: %s", info.get("last_error_message"))
        else:
            pulse.beat()
