"""The one place where the parts are wired together."""

import asyncio
import logging
import os
import re
import time
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import NamedTuple, NoReturn

from telegram import Bot
from telegram.error import InvalidToken, TelegramError
from telegram.warnings import PTBUserWarning

from bot.account import basics, history, privacy
from bot.chat.routes import Routes
from bot.chat.turn import Services
from bot.consult import answering, reviewing, starting
from bot.files.publishing import stock_with_examples
from bot.operate import managing, statistics, uploading
from bot.service.settings import HOW_TO_GET_A_TOKEN, Settings, StartError
from bot.store import upkeep, users
from bot.store.database import Unavailable
from bot.store.library import Library
from bot.store.opening import open_database
from bot.telegram.dispatcher import Dispatcher
from bot.telegram.messenger import TelegramMessenger
from bot.telegram.polling import poll
from bot.telegram.request import AiohttpRequest
from kb.language import speaking

log = logging.getLogger(__name__)

FEATURES = starting, answering, reviewing, history, basics, privacy, uploading, managing, statistics
ROUTES = Routes(*(feature.routes for feature in FEATURES))


class App(NamedTuple):
    services: Services
    dispatcher: Dispatcher
    intake: asyncio.Task[NoReturn]  # ends only if updates can never be taken again


@asynccontextmanager
async def running(settings: Settings, proxy: str | None = None) -> AsyncIterator[App]:
    """Run the bot for as long as the block lasts."""
    async with _connected(settings, proxy) as bot, open_database(settings.database) as db:
        await stock_with_examples(db)
        messenger = TelegramMessenger(bot, ROUTES.menu)
        services = Services(db, Library(db), messenger, settings.operators, settings.retention_days)
        dispatcher = Dispatcher(services, ROUTES, messenger)
        intake = asyncio.create_task(poll(bot, dispatcher))
        tasks = [intake, asyncio.create_task(_set_menus(services, messenger)), asyncio.create_task(_keep_up(services))]
        log.info("running as @%s", bot.username)
        try:
            yield App(services, dispatcher, intake)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await dispatcher.stop()


@asynccontextmanager
async def _connected(settings: Settings, proxy: str | None) -> AsyncIterator[Bot]:
    token, root = settings.token.get_secret_value().strip(), settings.api_url.rstrip("/")
    if not re.fullmatch(r"[\w:.-]+", token):
        raise StartError(f"{'That is not a' if token else 'There is no'} bot token. {HOW_TO_GET_A_TOKEN}")
    warnings.filterwarnings("ignore", "Please use 'Bot.", PTBUserWarning)  # see the messenger for why we don't
    os.environ["PTB_TIMEDELTA"] = "true"  # the form of `retry_after` that PTB is moving to
    requests = AiohttpRequest(proxy), AiohttpRequest(proxy)
    bot = Bot(token, f"{root}/bot", f"{root}/file/bot", *requests)
    try:
        try:
            await bot.initialize()
            await bot.delete_webhook()
        except InvalidToken:
            raise
        except TelegramError as error:
            raise StartError(f"The Bot API at {root} can't be reached ({error}). Check the network.") from None
        yield bot
    except InvalidToken:
        raise StartError(f"Telegram rejected the bot token. {HOW_TO_GET_A_TOKEN}") from None
    finally:
        await bot.shutdown()


async def _set_menus(services: Services, messenger: TelegramMessenger) -> None:
    await messenger.set_default_menus()
    for operator in services.operators:
        with speaking((await users.get(services.db, operator)).language):
            await messenger.set_menu(operator, operator=True)


async def _keep_up(services: Services) -> None:
    for minute in count():
        try:
            if minute % 60 == 0:
                await upkeep.sweep(services.db, time.time(), services.retention_days)
            await services.db.scrub()
        except Unavailable as error:
            log.warning("upkeep was skipped: %s", error)
        await asyncio.sleep(60)
