"""Help, the user's id and the language."""

from bot.chat.screen import Screen, button, italic, lines, rows, screen
from bot.consult.starting import current_screen
from bot.store import users
from bot.turns.routes import Routes
from bot.turns.turn import Turn, item
from kb.language import LANGUAGES, N_, _, speaking

routes = Routes()

# A button's data is a place in this, so new languages go last. The empty one follows Telegram.
_CHOICES = list(dict.fromkeys(["en", "ru", "zh", "", *LANGUAGES]))


@routes.command("help", N_("How this works"))
async def explain(turn: Turn) -> Screen:
    return screen(
        _("I find the likeliest answer by asking a few questions. Send /start and choose a subject."),
        lines(
            _("• Tap an answer, or type yes, no, or a certainty from -5 to 5."),
            _("• In a list of signs, tap all that you notice and then Done. Not sure asks them one at a time."),
            _("• Describe what you noticed in your own words at any point, and confirm what I find."),
            _("• Back undoes an answer, and Finish shows the result so far."),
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
    return screen(
        _("Which language?"),
        italic(_("The translations of my own messages are model-made.")),
        buttons=[*rows(ours, 2), [button(_("Same as Telegram"), "language", _CHOICES.index(""))]],
    )


@routes.tap("language")
async def set_language(turn: Turn, index: int) -> Screen:
    code = item(_CHOICES, index)
    turn.changes.append(users.set_language(turn.user.id, code))
    turn.user = turn.user._replace(language=code)
    with speaking(code or turn.event.language):
        await turn.refresh_menu()
        return await current_screen(turn)


@routes.command("id", N_("Show my Telegram id"))
async def show_id(turn: Turn) -> Screen:
    return screen(_("Your Telegram id is {id}.").format(id=turn.user.id))
