"""The one place where the parts are wired together."""

import asyncio
import logging
import os
import re
import time
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from itertools import count
from typing import Any, NamedTuple, NoReturn, TypeVar
from urllib.parse import unquote, urlsplit

from telegram.error import InvalidToken, TelegramError

from bot.account import basics, history, privacy
from bot.chat.screen import Screen
from bot.consult import answering, reviewing, starting, working
from bot.editing import causes, entering, rewording
from bot.field import exploring
from bot.files.publishing import stock_with_examples
from bot.handover import asking, delivering, desk, writing
from bot.operate import improving, managing, operators, statistics, translating, uploading
from bot.service import monitor
from bot.service.listening import listening
from bot.service.settings import HOW_TO_GET_A_TOKEN, Settings, StartError
from bot.store import upkeep, users
from bot.store.database import Database, Unavailable
from bot.store.library import Library
from bot.store.opening import open_database
from bot.store.operators import everyone, note_username
from bot.telegram import profile, webhook
from bot.telegram.api import Api
from bot.telegram.dispatcher import Dispatcher
from bot.telegram.failures import patiently
from bot.telegram.messenger import TelegramMessenger
from bot.telegram.polling import poll
from bot.telegram.pulse import Pulse
from bot.telegram.request import is_usable
from bot.turns.routes import Routes
from bot.turns.turn import Services, Turn

T = TypeVar("T")
log = logging.getLogger(__name__)

FEATURES = (
    *(starting, answering, reviewing, history, basics, privacy, uploading, managing, statistics, improving, operators),
    *(asking, writing, delivering, desk, exploring, translating),
    *(entering, rewording, causes, working),
)


class _Entrance(Routes):
    """An invitation comes as /start, like a KB's link, but no feature other than its own may see it."""

    async def handle(self, turn: Turn) -> Screen | None:
        return await (operators.accept(turn) if operators.is_invitation(turn) else super().handle(turn))


ROUTES = _Entrance(*(feature.routes for feature in FEATURES))


class App(NamedTuple):
    services: Services
    dispatcher: Dispatcher
    intake: asyncio.Task[NoReturn]  # ends only if updates can never be taken again


@asynccontextmanager
async def running(settings: Settings, proxy: str | None = None) -> AsyncIterator[App]:
    """Run the bot for as long as the block lasts."""
    async with _connected(settings, proxy) as bot, open_database(settings.database) as db, AsyncExitStack() as stack:
        await stock_with_examples(db)
        await db.write([note_username(bot.username)])
        messenger = TelegramMessenger(bot, ROUTES.menu)
        services = Services(db, Library(db), messenger, settings.operators, settings.retention_days)
        dispatcher, pulse = Dispatcher(services, ROUTES, messenger), Pulse()
        stack.push_async_callback(dispatcher.stop)
        if address := settings.monitor_listen:
            await stack.enter_async_context(
                listening(monitor.application(db, pulse, dispatcher.saver), address, "LIKELIER_MONITOR_LISTEN")
            )
        # Telegram is told last, so that a start that fails takes no updates away from a bot that runs.
        if settings.webhook_url:
            intake = await stack.enter_async_context(_by_webhook(bot, db, dispatcher, pulse, settings))
        else:
            intake = await stack.enter_async_context(_by_polling(bot, dispatcher, pulse))
        async with _task(_set_menus(services, messenger)), _task(profile.describe(bot)), _task(_keep_up(services)):
            log.info("running as @%s, by %s", bot.username, "webhook" if settings.webhook_url else "polling")
            yield App(services, dispatcher, intake)


@asynccontextmanager
async def _by_polling(bot: Api, dispatcher: Dispatcher, pulse: Pulse) -> AsyncIterator[asyncio.Task[NoReturn]]:
    with _or_no_start("The Bot API failed to switch to polling ({error}). Try again."):
        await patiently(bot.delete_webhook)
    async with _task(poll(bot, dispatcher, pulse)) as intake:
        yield intake


@asynccontextmanager
async def _by_webhook(
    bot: Api, db: Database, dispatcher: Dispatcher, pulse: Pulse, settings: Settings
) -> AsyncIterator[asyncio.Task[NoReturn]]:
    url, given = settings.webhook_url or "", settings.webhook_secret
    secret = given.get_secret_value() if given else webhook.derived_secret(bot.token)
    receiver = webhook.application(unquote(urlsplit(url).path) or "/", secret, bot.username, db, dispatcher, pulse)
    async with listening(receiver, settings.webhook_address, "LIKELIER_WEBHOOK_LISTEN"):
        with _or_no_start("Telegram didn't take the webhook ({error}). Check LIKELIER_WEBHOOK_URL."):
            await webhook.register(bot, url, secret)
        async with _task(webhook.take_over(dispatcher)), _task(webhook.watch(bot, url, secret, pulse)) as intake:
            yield intake


@asynccontextmanager
async def _task(job: Coroutine[Any, Any, T]) -> AsyncIterator[asyncio.Task[T]]:
    task = asyncio.create_task(job)
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.wait([task])


@contextmanager
def _or_no_start(message: str) -> Iterator[None]:
    try:
        yield
    except InvalidToken:
        raise
    except TelegramError as error:
        raise StartError(message.replace("{error}", str(error))) from None


@asynccontextmanager
async def _connected(settings: Settings, proxy: str | None) -> AsyncIterator[Api]:
    token, root = settings.token.get_secret_value().strip(), settings.api_url.rstrip("/")
    if not re.fullmatch(r"[\w:.-]+", token):
        raise StartError(f"{'That is not a' if token else 'There is no'} bot token. {HOW_TO_GET_A_TOKEN}")
    if proxy and not is_usable(proxy):
        raise StartError(
            "The proxy in HTTPS_PROXY or ALL_PROXY is wrong: write http://HOST:PORT or socks5://HOST:PORT."
        )
    os.environ["PTB_TIMEDELTA"] = "true"  # the form of `retry_after` that PTB is moving to
    bot = Api(token, root, proxy)
    try:
        with _or_no_start(f"The Bot API at {root} can't be reached: {{error}}."):
            await patiently(bot.initialize)
        yield bot
    except InvalidToken:
        raise StartError(f"Telegram rejected the bot token. {HOW_TO_GET_A_TOKEN}") from None
    finally:
        await bot.shutdown()


async def _set_menus(services: Services, messenger: TelegramMessenger) -> None:
    await messenger.set_menu(None, operator=False)
    for operator in await everyone(services.db, services.operators):
        await messenger.set_menu(operator, True, (await users.get(services.db, operator)).language)


async def _keep_up(services: Services) -> None:
    for minute in count():
        try:
            if minute % 60 == 0:
                await upkeep.sweep(services.db, time.time(), services.retention_days)
            await services.db.scrub()
        except Unavailable as error:
            log.warning("upkeep was skipped: %s", error)
        await asyncio.sleep(60)
