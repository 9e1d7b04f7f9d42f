"""A user's past consultations."""

from bot.chat import dates
from bot.chat.screen import Page, Screen, bold, button, clip, expandable, join, lines, screen
from bot.consult.sitting import Sitting, load
from bot.store import consultations
from bot.store.consultations import Listed
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from kb.language import N_, _

routes = Routes()


@routes.command("history", N_("My past consultations"))
@routes.tap("history")
async def history(turn: Turn, number: int = 0) -> Screen:
    page = Page(await consultations.history(turn.db, turn.user.id), number)
    if not page.items:
        start = button(_("Start a consultation"), "catalogue", 0)
        return screen(_("You have no past consultations."), buttons=[[start]])
    numbered = list(enumerate(page.items, page.start + 1))
    return screen(
        bold(_("Your consultations")),
        expandable(lines(*(_line(n, past) for n, past in numbered))),
        buttons=[*([button(f"{n}. {past.title}", "reopen", past.id)] for n, past in numbered), page.turners("history")],
    )


@routes.tap("reopen")
async def reopen(turn: Turn, consultation: int) -> Screen:
    sitting = await Sitting.of(turn, await load(turn, consultation))
    if sitting.asking:  # merely looking at a result leaves a running consultation in place
        sitting.make_current()
    return sitting.screen()


def _line(number: int, past: Listed) -> str:
    return join(" ", [f"{number}.", dates.local(past.updated), f"· {clip(past.title, 80)} — {_ending(past)}"])


def _ending(past: Listed) -> str:
    if not past.finished:
        return _("unfinished")
    return clip(past.leader, 80) if past.leader else _("finished")
