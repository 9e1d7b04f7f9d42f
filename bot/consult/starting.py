"""Choosing a consultation, resuming one and leaving one."""

from bot.chat.screen import Button, Page, Screen, bold, button, italic, screen
from bot.consult import wording
from bot.consult.sitting import Sitting, begin, load
from bot.store import catalogue, users
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from kb.language import N_, _

routes = Routes()


@routes.command("start", N_("Start a consultation"))
async def start(turn: Turn) -> Screen:
    if turn.operator:
        await turn.refresh_menu()
    if not turn.argument:
        return await show_catalogue(turn, 0)
    entry = await catalogue.linked(turn.db, turn.argument)
    if not entry:
        return await offer(turn, 0, _("That link leads to no consultation. It may have been withdrawn."))
    running = await _running(turn)
    if not running or running.c.kb != entry.id:
        return await begin(turn, entry.id, entry.version)
    c = running.c
    return screen(
        wording.heading(running.step),
        _("You are in the middle of this consultation. Would you like to go on with it?"),
        buttons=[[button(_("Resume"), "show", c.id, c.revision, 0), button(_("Start again"), "again", c.id)]],
    )


async def current_screen(turn: Turn, note: str = "") -> Screen:
    """Show where the user is: their consultation, or else the catalogue."""
    current = turn.user.consultation
    return (await Sitting.of(turn, current)).screen(note) if current else await offer(turn, 0, note)


@routes.tap("catalogue")
async def show_catalogue(turn: Turn, number: int) -> Screen:
    return await offer(turn, number)


async def offer(turn: Turn, number: int, note: str = "") -> Screen:
    """Show a page of the catalogue."""
    page = Page(await catalogue.listed(turn.db), number)
    resume = []
    if running := await _running(turn):
        label = _("Resume: {title}").format(title=running.step.engine.kb.title)
        resume = [button(label, "show", running.c.id, running.c.revision, 0)]
    return screen(
        italic(note),
        _("I ask a few questions, and find the likeliest answer."),
        bold(_("What shall we look into?")) if page.items else _("No consultations are listed yet."),
        _("You are an operator: send me a file to add one, or see /manage.") if turn.operator else "",
        buttons=[resume, *([button(entry.title, "open", entry.id)] for entry in page.items), page.turners("catalogue")],
    )


@routes.tap("open")
async def open_listed(turn: Turn, kb: int) -> Screen:
    entry = await catalogue.get(turn.db, kb)
    if not (entry and entry.published and entry.listed):
        return await offer(turn, 0, _("That consultation is no longer offered."))
    return await _begin_once(turn, entry.id, entry.version)


@routes.tap("again")
async def start_again(turn: Turn, consultation: int) -> Screen:
    old = await load(turn, consultation)
    entry = await catalogue.get(turn.db, old.kb)
    if entry and entry.published:
        return await _begin_once(turn, entry.id, entry.version)
    if turn.operator and not entry:  # trying a draft
        return await _begin_once(turn, None, old.version)
    return await offer(turn, 0, _("That consultation is no longer offered."))


@routes.command("cancel", N_("Leave this consultation"))
async def cancel(turn: Turn) -> Screen:
    turn.changes.append(users.set_consultation(turn.user.id, None))
    text = _("Cancelled.") if turn.user.expects else _("There is nothing to cancel.")
    return screen(text, buttons=[[button(_("Start a consultation"), "catalogue", 0)]])


@routes.event("group")
async def invite(turn: Turn) -> Screen:
    entry = await catalogue.linked(turn.db, turn.argument)
    link = turn.services.messenger.link(entry.payload if entry else "")
    return screen(
        _("Answers are personal, so I only hold consultations in a private chat."),
        buttons=[[Button(_("Open a private chat"), url=link)]],
    )


async def _running(turn: Turn) -> Sitting | None:
    """Find the user's unfinished consultation, if it has any answers to lose."""
    current = turn.user.consultation
    sitting = await Sitting.of(turn, current) if current and current.moves else None
    return sitting if sitting and sitting.asking else None


async def _begin_once(turn: Turn, kb: int | None, version: int) -> Screen:
    """Begin a consultation, unless a double tap has just begun it."""
    current = turn.user.consultation
    if current and (current.kb, current.version, current.revision) == (kb, version, 0):
        return (await Sitting.of(turn, current)).screen()
    return await begin(turn, kb, version)
