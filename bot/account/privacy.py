"""What is kept of a user, and how they erase it."""

from bot.chat.screen import Screen, button, screen
from bot.store import users
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from kb.language import N_, _, ngettext

routes = Routes()


@routes.command("privacy", N_("What is stored about me"))
async def privacy(turn: Turn) -> Screen:
    days = turn.services.retention_days
    limited = ngettext(
        "A consultation is deleted {count} day after its last answer.",
        "A consultation is deleted {count} days after its last answer.",
        days,
    )
    return screen(
        _("I store your Telegram id, your language and your consultations, but never your name or username."),
        _("This bot's operators can see statistics and export answers, without your id."),
        _(
            "If you ask for a person, the operators get what you agree to send: your answers, the result, the fixes "
            "tried, and your messages and photos. They never see your name or account. I keep all that for as long as "
            "the consultation, but I can't take back what has already reached their chats."
        ),
        limited.format(count=days) if days else _("Consultations are kept until you delete them."),
        _("Words that you type may be kept for a day, while they wait to be confirmed or sent."),
        _("/forget deletes everything that I hold about you."),
    )


@routes.command("forget", N_("Delete all my data"))
async def ask_to_forget(turn: Turn) -> Screen:
    delete = button(_("Delete everything"), "forget", _stamp(turn), style="danger")
    return screen(
        _("Delete all of your consultations and settings? This can't be undone."),
        buttons=[[delete, button(_("Keep them"), "catalogue", 0)]],
    )


@routes.tap("forget")
async def forget(turn: Turn, stamp: int) -> Screen:
    if stamp != _stamp(turn):
        return await ask_to_forget(turn)
    turn.changes += users.forget(turn.user.id)
    return screen(
        _("Done. I hold nothing about you now. The messages in this chat are yours to clear. /start begins anew.")
    )


def _stamp(turn: Turn) -> int:
    """Mark a confirmation, so that an old one can't delete a consultation begun since."""
    return turn.user.consultation.id if turn.user.consultation else 0
