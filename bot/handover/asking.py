"""A user asks for a person: they see what will be sent, may add to it, and agree."""

from zlib import crc32

from bot.chat.screen import Screen, bold, button, italic, pack, screen
from bot.consult.sitting import Sitting, load
from bot.handover import delivering, sides, writing
from bot.handover.sides import UNSURE, USER
from bot.handover.summary import NOTE_LENGTH, summary
from bot.store import held, requests
from bot.store.database import new_id
from bot.store.held import Held
from bot.turns.routes import Routes
from bot.turns.turn import Refused, Turn, found
from kb.language import _

routes = Routes()

REQUESTS_A_DAY = 3  # from one user


@routes.tap("person")
async def ask(turn: Turn, consultation: int) -> Screen:
    if request := await _already_sent(turn, consultation):
        return _waiting(turn, request, _("I have nothing new to send."))
    return _preview(await _sitting(turn, consultation), Held())


@routes.written("send_request")
@routes.reply("send_request")
async def add_note(turn: Turn, consultation: int, earlier: int, stamp: int) -> Screen:
    """Add a text or a photo. Each takes the place of an earlier one of its kind."""
    if await _already_sent(turn, consultation):
        return await writing.unsure(turn)
    s, new = await _sitting(turn, consultation), writing.received(turn, NOTE_LENGTH)
    old = await held.get(turn.db, earlier, turn.user.id) or Held()
    note = Held(new.id, new.text or old.text, new.photo or old.photo)
    turn.changes += held.add(note, turn.user.id)
    return _preview(s, note)


@routes.tap("send_request")
async def send(turn: Turn, consultation: int, note: int, stamp: int) -> Screen:
    if request := await _already_sent(turn, consultation):
        return _waiting(turn, request)
    s = await _sitting(turn, consultation)
    added = await held.get(turn.db, note, turn.user.id) or Held()
    if (added.id, _stamp(s)) != (note, stamp):
        return _preview(s, added, _("This has changed since you saw it. Please look again."))
    request = new_id()
    turn.changes += [requests.add(request, s.c.id, found(s.c.kb), s.c.moves), held.drop(note, turn.user.id)]
    await delivering.announce(turn, request, added)
    return _waiting(turn, request)


async def _sitting(turn: Turn, consultation: int) -> Sitting:
    """Load a consultation that may be handed over, with the ticks on its screen taken as answers."""
    s = await Sitting.of(turn, await load(turn, consultation))
    if not (await requests.are_taken(turn.db, s.c.kb) and await sides.operators(turn)):
        raise Refused(_("Sorry, nobody is taking requests about this now."))
    if await requests.made_today(turn.db, turn.user.id) >= REQUESTS_A_DAY:
        raise Refused(_("You have reached the limit of requests for a day. Please try tomorrow."))
    return await s.after(s.c.keep_ticks(s.step))


async def _already_sent(turn: Turn, consultation: int) -> int | None:
    """Find an open request that holds the consultation as it now stands."""
    own = [request for request in await requests.open_of(turn.db, turn.user.id) if request.consultation == consultation]
    if not own:
        return None
    s = await Sitting.of(turn, await load(turn, consultation))
    moves = s.c.keep_ticks(s.step).moves
    return next((request.id for request in own if request.moves == moves), None)


def _stamp(s: Sitting) -> int:
    """Mark what was shown, so that an old button can't send answers given since."""
    return crc32(summary(s.step).encode())


def _preview(s: Sitting, note: Held, warning: str = "") -> Screen:
    numbers, current = (s.c.id, note.id, _stamp(s)), s.turn.user.consultation
    revision = current.revision if current and current.id == s.c.id else s.c.revision
    return screen(
        italic(warning),
        bold(_("I will send this to the bot's operators, without your name or account:")),
        summary(s.step),
        writing.shown(note),
        italic(_("To add a note or a photo, send it now. A new one replaces the last.")),
        buttons=[
            [
                button(_("Send"), "send_request", *numbers, style="primary"),
                button(_("Cancel"), "show", s.c.id, revision, 0),
            ]
        ],
        expects=pack("send_request", *numbers),
    )


def _waiting(turn: Turn, request: int, note: str = "") -> Screen:
    return screen(
        italic(note),
        _("✓ Your request {request} has been sent. The reply will come to this chat.").format(
            request=sides.tag(request)
        ),
        buttons=[
            [sides.reply_button(USER, request, _("Write more")), sides.close_button(USER, request)],
            writing.way_back(turn),
        ],
        expects=UNSURE,
    )
