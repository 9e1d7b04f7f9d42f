"""Help, the user's id and the language."""

from bot.chat.screen import Screen, button, lines, screen
from bot.consult.starting import current_screen
from bot.store import users
from bot.turns.routes import Routes
from bot.turns.turn import Turn, item
from kb.language import LANGUAGES, N_, _, speaking

routes = Routes()

_CHOICES = [*LANGUAGES, ""]  # the last follows Telegram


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
    labels = [*LANGUAGES.values(), _("Same as Telegram")]
    return screen(_("Which language?"), buttons=[[button(label, "language", i)] for i, label in enumerate(labels)])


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
