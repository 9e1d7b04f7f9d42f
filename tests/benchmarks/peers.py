"""The bots that ours is measured against, written as such bots usually are. They do no inference.

python peers.py ptb CONNECTIONS
python peers.py aiogram
python peers.py bare
"""

import asyncio
import os
import sys
from contextlib import suppress

import aiosqlite
import uvloop

TOKEN, API, DATABASE = (os.environ[f"LIKELIER_{name}"] for name in ("TOKEN", "API_URL", "DATABASE"))
ROWS = [["Yes", "No"], ["Probably", "Probably not"], ["Don't know"], ["Back", "Why ask?", "Finish"]]


async def connect():
    db = await aiosqlite.connect(DATABASE)
    await db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS state (id INTEGER PRIMARY KEY, taps)")
    return db


async def advance(db, user):
    async with db.execute("SELECT taps FROM state WHERE id = ?", (user,)) as cursor:
        taps = ((await cursor.fetchone()) or (0,))[0] + 1
    await db.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", (user, taps))
    await db.commit()
    return question(taps)


def question(number):
    return f"Sample · question {number}\n\nIs there sign number {number % 100}?"


def usual_ptb(connections):
    from telegram import InlineKeyboardButton, InlineKeyboardMarkup
    from telegram.error import BadRequest
    from telegram.ext import Application, CallbackQueryHandler, CommandHandler

    def keyboard():
        return InlineKeyboardMarkup([[InlineKeyboardButton(text, callback_data=text) for text in row] for row in ROWS])

    async def set_up(app):
        app.bot_data["db"] = await connect()

    async def start(update, context):
        text = await advance(context.bot_data["db"], update.effective_user.id)
        await update.message.reply_text(text, reply_markup=keyboard())

    async def tap(update, context):
        with suppress(BadRequest):  # under this load, some taps are too old by now
            await update.callback_query.answer()
        text = await advance(context.bot_data["db"], update.effective_user.id)
        await update.callback_query.edit_message_text(text, reply_markup=keyboard())

    builder = Application.builder().token(TOKEN).base_url(f"{API}/bot").concurrent_updates(256).post_init(set_up)
    app = builder.connection_pool_size(connections).pool_timeout(30).read_timeout(30).connect_timeout(30).build()
    app.add_handlers([CommandHandler("start", start), CallbackQueryHandler(tap)])
    app.run_polling()


async def usual_aiogram():
    from aiogram import Bot, Dispatcher
    from aiogram.client.session.aiohttp import AiohttpSession
    from aiogram.client.telegram import TelegramAPIServer
    from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup

    db, dispatcher = await connect(), Dispatcher()

    def keyboard():
        rows = [[InlineKeyboardButton(text=text, callback_data=text) for text in row] for row in ROWS]
        return InlineKeyboardMarkup(inline_keyboard=rows)

    @dispatcher.message()
    async def start(message):
        await message.answer(await advance(db, message.from_user.id), reply_markup=keyboard())

    @dispatcher.callback_query()
    async def tap(query):
        await query.answer()
        await query.message.edit_text(await advance(db, query.from_user.id), reply_markup=keyboard())

    await dispatcher.start_polling(Bot(TOKEN, AiohttpSession(api=TelegramAPIServer.from_base(API))))


async def bare():
    """The floor: the two calls that any tap needs, with no framework and no database."""
    import aiohttp
    import orjson

    keyboard = {"inline_keyboard": [[{"text": text, "callback_data": text} for text in row] for row in ROWS]}

    async def call(method, **fields):
        url, headers = f"{API}/bot{TOKEN}/{method}", {"Content-Type": "application/json"}
        async with session.post(url, data=orjson.dumps(fields), headers=headers) as response:
            return orjson.loads(await response.read()).get("result")

    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=256)) as session,
        asyncio.TaskGroup() as calls,
    ):
        offset = 0
        while True:
            for update in await call("getUpdates", offset=offset, timeout=25):
                offset = update["update_id"] + 1
                screen = {"text": question(offset), "reply_markup": keyboard}
                if tap := update.get("callback_query"):
                    where = {"chat_id": tap["from"]["id"], "message_id": tap["message"]["message_id"]}
                    calls.create_task(call("answerCallbackQuery", callback_query_id=tap["id"]))
                    calls.create_task(call("editMessageText", **where, **screen))
                else:
                    calls.create_task(call("sendMessage", chat_id=update["message"]["chat"]["id"], **screen))


if __name__ == "__main__":
    if sys.argv[1] == "ptb":
        usual_ptb(int(sys.argv[2]))
    else:
        uvloop.run(usual_aiogram() if sys.argv[1] == "aiogram" else bare())
