"""The terminal as a Telegram client: it shows what the bot sends, and turns each line into a tap or a message."""

import asyncio
import sys
import threading
from collections.abc import Sequence
from itertools import count
from mimetypes import guess_type
from pathlib import Path
from string import ascii_lowercase
from tempfile import mkdtemp

from bot.files.publishing import FIRST_EXAMPLE
from bot.simulator.person import TICK, Person
from bot.simulator.stage import staged
from bot.simulator.telegram import Output
from bot.store import catalogue, requests
from kb.knowledge import KnowledgeBase
from kb.text import to_number

USER = 700_001
GUIDE = (
    "To tap a button, type its key. Anything else is sent as a message: try /start, /help or /upload FILE. /quit ends."
)


async def chat(kbs: Sequence[tuple[str, KnowledgeBase]]) -> None:
    async with staged(kbs, operators=[USER]) as stage:
        db = stage.app.services.db  # the one user is the operator too, and so sees both sides of "Ask a person"
        await db.write([requests.set_taken(entry.id, True) for entry in await catalogue.entries(db)])
        person = Person(stage.simulator, USER)
        print(GUIDE)
        person.send(f"/start {stage.slugs[0] if kbs else FIRST_EXAMPLE}")
        shown = Output(0, "")
        while True:
            await stage.settle()
            for output in {output.message: output for output in person.read()}.values():
                _show(
                    output,
                    is_redrawn=_has_ticks(output) and (output.message, output.text) == (shown.message, shown.text),
                )
                shown = output
            line = await _next_line()
            if line is None or line == "/quit":
                return
            _act(person, line)


def _keys(output: Output) -> list[str]:
    """Key the buttons by number, or by letter where a number could be meant as an answer."""
    words = (word for button in output.buttons for word in button["text"].split())
    numeric = not _has_ticks(output) and any(to_number(word) is not None for word in words)
    is_listed = any(button["text"].startswith("1. ") for button in output.buttons)
    keys = iter(ascii_lowercase) if numeric and not is_listed else map(str, count(1))
    return [next(keys, "") for _button in output.buttons]


def _has_ticks(output: Output) -> bool:
    return any(button.get("callback_data", "").startswith("tick:") for button in output.buttons)


def _show(output: Output, is_redrawn: bool) -> None:
    print()
    if not is_redrawn:
        _show_message(output)
    keys = iter(_keys(output))
    for row in output.keyboard:
        print("  " + "  ".join(f"[{next(keys)}] {button['text']}" for button in row))
    if _has_ticks(output) and not is_redrawn:
        print("  Several keys on one line are tapped in turn.")


def _show_message(output: Output) -> None:
    if output.file_name:
        path = Path(mkdtemp(prefix="likelier-")) / output.file_name
        path.write_bytes(output.file)
        print(f"📎 {path}")
    if picture := output.picture or output.photo:
        print(f"🖼 {picture}")
    print("".join(c for c in output.text if c >= " " or c == "\n"))


def _act(person: Person, line: str) -> None:
    screen = person.screen
    buttons = {button["text"].removeprefix(TICK).casefold(): button for button in screen.buttons}
    buttons |= dict(zip(_keys(screen), screen.buttons, strict=True))
    keys = [line.casefold()]
    if _has_ticks(screen) and keys[0] not in buttons:
        keys = line.casefold().replace(",", " ").split()
        buttons["done"] = next(button for button in screen.buttons if button["callback_data"].startswith("ticked:"))
    if line and keys and all(key in buttons for key in keys):
        for key in keys:
            person.press(buttons[key].get("callback_data", ""))
    elif line.startswith("/upload "):
        path = Path(line.removeprefix("/upload ").strip()).expanduser()
        try:
            _send_file(person, path.name, path.read_bytes())
        except OSError as error:
            print(f"{path}: {error.strerror}")
    elif line:
        person.send(line)


def _send_file(person: Person, name: str, data: bytes) -> None:
    """Send a picture as a photo, as a Telegram app does."""
    if (guess_type(name)[0] or "").startswith("image/"):
        person.send_photo(f"photo{len(person.telegram.files)}")
    else:
        person.upload(name, data)


async def _next_line() -> str | None:
    """Read a line while the bot keeps running. The thread is a daemon, so that Ctrl-C needn't wait for Enter."""
    loop = asyncio.get_running_loop()
    typed: asyncio.Future[bytes] = loop.create_future()

    def read() -> None:
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as unbuffered:
            loop.call_soon_threadsafe(typed.set_result, unbuffered.readline())

    print("\n> ", end="", flush=True)
    threading.Thread(target=read, daemon=True).start()
    line = (await typed).decode(sys.stdin.encoding, "replace")
    if not sys.stdin.isatty() or not line:
        print(line.strip())
    return line.strip() if line else None
