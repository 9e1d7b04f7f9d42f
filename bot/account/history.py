"""A user's past consultations."""

from collections.abc import Sequence

from bot.chat import dates
from bot.chat.screen import Page, Screen, bold, button, clip, expandable, join, lines, screen
from bot.consult.sitting import Sitting, load
from bot.store import catalogue, consultations
from bot.store.consultations import Listed
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from kb import translations
from kb.language import N_, _
from kb.lineage import Ids
from kb.vocabulary import Vocabulary

routes = Routes()


@routes.command("history", N_("My past consultations"))
@routes.tap("history")
async def history(turn: Turn, number: int = 0) -> Screen:
    page = Page(await consultations.history(turn.db, turn.user.id), number)
    if not page.items:
        start = button(_("Start a consultation"), "catalogue", 0)
        return screen(_("You have no past consultations."), buttons=[[start]])
    numbered = list(enumerate(await _worded(turn, page.items), page.start + 1))
    return screen(
        lines(bold(_("Your consultations")), _("Tap one to open it.")),
        expandable(lines(*(_line(n, past) for n, past in numbered))),
        buttons=[*([button(f"{n}. {past.title}", "reopen", past.id)] for n, past in numbered), page.turners("history")],
    )


@routes.tap("reopen")
async def reopen(turn: Turn, consultation: int) -> Screen:
    sitting = await Sitting.of(turn, await load(turn, consultation))
    if sitting.asking:  # merely looking at a result leaves a running consultation in place
        sitting.make_current()
    return sitting.screen()


async def _worded(turn: Turn, items: Sequence[Listed]) -> list[Listed]:
    """Give the titles in the user's language, and the results' names in place of their keys."""
    names = {version: await _names(turn, version) for version in {past.version for past in items if past.leader}}
    return [
        past._replace(
            title=await turn.services.library.title(past.version, past.title),
            leader=past.leader and names[past.version].name_of(past.leader),
        )
        for past in items
    ]


async def _names(turn: Turn, version: int) -> Ids | Vocabulary:
    """Find what names a version's hypotheses. It is compiled only for a translation, or if it is a draft."""
    library = turn.services.library
    is_own = not translations.spoken(await library.heading(version))
    return (is_own and await catalogue.ids(turn.db, version)) or await library.vocabulary(version)


def _line(number: int, past: Listed) -> str:
    return join(" ", [f"{number}.", dates.local(past.updated), f"· {clip(past.title, 80)} — {_ending(past)}"])


def _ending(past: Listed) -> str:
    if not past.finished:
        return _("unfinished")
    return clip(past.leader, 80) if past.leader else _("finished")
