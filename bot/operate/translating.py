"""A workbook with empty columns for a language, for an operator to fill in and send back."""

from bot.chat.screen import Screen, button, pack, rows, screen
from bot.files.exporting import export_kb
from bot.operate.managing import entry_of
from bot.operate.waiting import in_worker
from bot.store import audit, catalogue
from bot.turns.routes import Routes
from bot.turns.turn import Turn, item
from kb.fields import language_code
from kb.language import LANGUAGES, _

routes = Routes(operators_only=True)


@routes.tap("translate")
async def ask_language(turn: Turn, kb: int) -> Screen:
    await entry_of(turn, kb)
    buttons = [button(name, "translate_into", kb, index) for index, name in enumerate(LANGUAGES.values())]
    return screen(
        _("Into which language? Tap it, or type its code, such as fr or pt-BR."),
        buttons=[*rows(buttons, 2), [button(_("Back"), "formats", kb)]],
        expects=pack("translate_into", kb),
    )


@routes.tap("translate_into")
async def tapped_language(turn: Turn, kb: int, index: int) -> None:
    await _send_workbook(turn, kb, item(list(LANGUAGES), index))


@routes.typed("translate_into")
async def typed_language(turn: Turn, kb: int) -> Screen | None:
    try:
        language = language_code(turn.event.text.strip().lower())
    except ValueError:
        return await ask_language(turn, kb)
    await _send_workbook(turn, kb, language)
    return None


async def _send_workbook(turn: Turn, kb: int, language: str) -> None:
    entry = await entry_of(turn, kb)
    data = await in_worker(turn, export_kb, await catalogue.body(turn.db, entry.version), "xlsx", language)
    caption = _("Fill in what is marked ({language}) on the sheets questions, hypotheses and settings. Send it back.")
    await turn.send_file(f"{entry.slug}.xlsx", data, caption.format(language=language))
    turn.changes.append(audit.record(turn.user.id, "download", entry.title))
