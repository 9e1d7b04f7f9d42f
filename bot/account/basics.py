"""Help, the user's id and the language."""

from bot.chat.screen import Screen, button, italic, lines, rows, screen
from bot.consult.sitting import load
from bot.consult.starting import current_screen
from bot.store import users
from bot.turns.routes import Routes
from bot.turns.turn import Turn, item
from kb.language import LANGUAGES, N_, _, name_of, speaking

routes = Routes()

MOST_LANGUAGES = 60  # of a KB, on the buttons

# A button's data is a place in this, so new languages go last. The empty one follows Telegram.
_CHOICES = list(dict.fromkeys(["en", "ru", "zh", "", *LANGUAGES]))


@routes.command("help", N_("How this works"))
async def explain(turn: Turn) -> Screen:
    return screen(
        _("I find the likeliest answer by asking a few questions. Send /start and choose a consultation."),
        lines(
            _("• Tap an answer, or type yes, no, or a certainty from -5 to 5."),
            _("• In a list of signs, tap all that you notice and then Done. Not sure asks them one at a time."),
            _("• Describe what you noticed in your own words at any point, and confirm what I find."),
            _("• Back undoes an answer. More shows the other buttons, such as Finish for the result so far."),
            _("• Your place is saved, so you can leave and come back."),
        ),
        _("Also: /history, /language, /cancel, /privacy and /forget."),
        _(
            "As an operator, send me a file to check and publish it. "
            "/template gives you one to start from, and /manage lists what is published."
        )
        if turn.operator
        else "",
    )


@routes.command("language", N_("Change the language"))
async def ask_language(turn: Turn) -> Screen:
    ours = [button(name, "language", _CHOICES.index(code)) for code, name in LANGUAGES.items()]
    further = []
    if c := turn.user.consultation:
        codes = enumerate(await _further_languages(turn, c.version))
        further = [button(name_of(code), "kb_language", c.id, index) for index, code in codes]
    return screen(
        _("Which language?"),
        italic(_("The translations of my own messages are model-made.")),
        buttons=[*rows([*ours, *further], 2), [button(_("Same as Telegram"), "language", _CHOICES.index(""))]],
    )


@routes.tap("language")
async def set_language(turn: Turn, index: int) -> Screen:
    return await _speak(turn, item(_CHOICES, index))


@routes.tap("kb_language")
async def set_kb_language(turn: Turn, consultation: int, index: int) -> Screen:
    version = (await load(turn, consultation)).version
    return await _speak(turn, item(await _further_languages(turn, version), index))


async def _further_languages(turn: Turn, version: int) -> list[str]:
    """List a KB's languages that my own screens lack."""
    heading = await turn.services.library.heading(version)
    codes = dict.fromkeys(filter(None, (heading.language, *heading.languages)))
    return [code for code in codes if code not in LANGUAGES][:MOST_LANGUAGES]


async def _speak(turn: Turn, code: str) -> Screen:
    turn.changes.append(users.set_language(turn.user.id, code))
    turn.user = turn.user._replace(language=code)
    with speaking(code or turn.event.language):
        await turn.refresh_menu()
        return await current_screen(turn)


@routes.command("id", N_("Show my Telegram id"))
async def show_id(turn: Turn) -> Screen:
    return screen(_("Your Telegram id is {id}.").format(id=turn.user.id))
