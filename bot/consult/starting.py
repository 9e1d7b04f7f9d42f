"""Choosing a consultation, resuming one and leaving one."""

from collections.abc import Sequence
from contextlib import suppress

from bot.chat.screen import Button, Page, Row, Screen, bold, button, italic, screen
from bot.consult import wording
from bot.consult.buttons import to_screen
from bot.consult.sitting import Sitting, begin, load
from bot.store import catalogue, consultations, held, users
from bot.store.catalogue import Entry
from bot.store.database import new_id
from bot.store.held import Held
from bot.turns.routes import Routes
from bot.turns.turn import Refused, Turn
from engine.moves import Tick
from kb.language import N_, _

routes = Routes()

SEARCH = "search"  # the action that takes text typed at the catalogue


@routes.command("start", N_("Start a consultation"))
async def start(turn: Turn) -> Screen:
    if turn.operator:
        await turn.refresh_menu()
    if not turn.argument:
        return await show_catalogue(turn, 0)
    entry = await catalogue.linked(turn.db, turn.argument)
    if not entry:
        return await offer(turn, 0, _("That link leads to no consultation. It may have been withdrawn."))
    running, link = await unfinished(turn), entry.secret if turn.argument == entry.secret else None
    if not running or running.c.kb != entry.id:
        return (await begin(turn, entry.id, entry.version, link)).screen()
    c = running.c
    if link:
        turn.changes.append(consultations.note_link(c.id, link))
    choice = screen(
        wording.heading(running.step),
        _("You are in the middle of this consultation. Would you like to go on with it?"),
        buttons=[[to_screen(c, _("Resume")), button(_("Start again"), "again", c.id)]],
    )
    return running.dressed(choice)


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
    if running := await unfinished(turn):
        label = _("Resume: {title}").format(title=running.step.engine.kb.title)
        resume = [to_screen(running.c, label)]
    return screen(
        italic(note),
        _("I ask a few questions, and find the likeliest answer."),
        bold(_("What shall we look into?")) if page.items else _("No consultations are listed yet."),
        _("Tap one, or describe it in your words.") if len(page.items) > 1 else "",
        _("You are an operator: send me a file to add one, or see /manage.") if turn.operator else "",
        buttons=[resume, *await _openers(turn, page.items, "open"), page.turners("catalogue")],
        expects=SEARCH,
    )


async def search(turn: Turn, besides: int | None = None) -> Screen | None:
    """Offer the listed KBs that the user's text may be about."""
    listed = await catalogue.listed(turn.db)
    found = [entry for entry in await turn.services.library.search(listed, turn.event.text) if entry.id != besides]
    if not found:
        return None
    words = Held(new_id(), turn.event.text)
    turn.changes += held.add(words, turn.user.id)
    return screen(
        _("Is it one of these? Tap it to begin."),
        buttons=[
            *await _openers(turn, found, "open_with", words.id),
            [button(_("Show all"), "catalogue", 0)],
        ],
        expects=SEARCH,
    )


@routes.tap("open")
async def open_listed(turn: Turn, kb: int) -> Screen:
    return await _open(turn, await catalogue.get(turn.db, kb))


@routes.tap("again")
async def start_again(turn: Turn, consultation: int) -> Screen:
    old = await load(turn, consultation)
    entry = await catalogue.get(turn.db, old.kb)
    if turn.operator and not entry:  # trying a draft
        return await _begin_once(turn, None, old.version)
    return await _open(turn, entry)


@routes.command("cancel", N_("Leave this consultation"))
async def cancel(turn: Turn) -> Screen:
    turn.changes.append(users.set_consultation(turn.user.id, None))
    text = _("Cancelled.") if turn.user.expects not in ("", SEARCH) else _("There is nothing to cancel.")
    return screen(text, buttons=[[button(_("Start a consultation"), "catalogue", 0)]])


@routes.event("group")
async def invite(turn: Turn) -> Screen:
    entry = await catalogue.linked(turn.db, turn.argument)
    link = turn.services.messenger.link(entry.payload if entry else "")
    return screen(
        _("Answers are personal, so I only hold consultations in a private chat."),
        buttons=[[Button(_("Open a private chat"), url=link)]],
    )


async def unfinished(turn: Turn) -> Sitting | None:
    """Find the user's unfinished consultation, if it has any answers to lose."""
    current = turn.user.consultation
    if current and (current.moves or (isinstance(current.prompt, Tick) and current.prompt.ticked)):
        with suppress(Refused):  # it has been deleted
            sitting = await Sitting.of(turn, current)
            return sitting if sitting.asking else None
    return None


async def untouched(turn: Turn, kb: int) -> Sitting | None:
    """Begin a consultation of a listed KB, unless the current one has no answers yet, as after a double tap."""
    entry, current = await catalogue.get(turn.db, kb), turn.user.consultation
    if not (entry and entry.published and entry.listed):
        return None
    is_same = current and (current.kb, current.version, current.moves) == (kb, entry.version, ())
    if current and is_same and not current.ended and not await unfinished(turn):
        return await Sitting.of(turn, current)
    return await begin(turn, kb, entry.version)


async def _openers(turn: Turn, entries: Sequence[Entry], action: str, *numbers: int) -> list[Row]:
    return [[button(await turn.services.library.title(e.version, e.title), action, e.id, *numbers)] for e in entries]


async def _open(turn: Turn, entry: Entry | None) -> Screen:
    """Open a KB by a button. A link-only one opens only for someone who has come by its present link."""
    if entry and entry.published:
        link = entry.secret if await consultations.came_by(turn.db, turn.user.id, entry.secret) else None
        if entry.listed or link:
            return await _begin_once(turn, entry.id, entry.version, link)
    return await offer(turn, 0, _("That consultation is no longer offered."))


async def _begin_once(turn: Turn, kb: int | None, version: int, link: str | None = None) -> Screen:
    """Begin a consultation, unless a double tap has just begun it."""
    current = turn.user.consultation
    if current and (current.kb, current.version, current.revision) == (kb, version, 0) and not await unfinished(turn):
        return (await Sitting.of(turn, current)).screen()
    return (await begin(turn, kb, version, link)).screen()
