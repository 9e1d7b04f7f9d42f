"""Writing a note, on either side.

Text goes straight to the other side only where there is no doubt: it is Telegram's own reply to one of the request's
messages, or the first thing typed after Reply, with nothing in between. Any other is held, and its writer is asked.
"""

from bot.chat.screen import Row, Screen, button, expandable, length, pack, screen
from bot.consult import own_words, starting
from bot.consult.buttons import to_screen
from bot.handover import delivering, sides
from bot.handover.sides import OPERATOR, UNSURE, USER, Side
from bot.store import held, requests
from bot.store.database import new_id
from bot.store.held import Held
from bot.turns.routes import Routes
from bot.turns.turn import Refused, Turn, found
from kb.language import _

TEXT_LENGTH = 3500
NOTES_A_DAY = 30  # from one user
MOST_OFFERED = 5


def _routes_of(side: Side) -> Routes:
    own = Routes(operators_only=side.is_operator)

    @own.tap(side.write)
    async def begin(turn: Turn, request: int) -> Screen:
        heading = sides.heading(await sides.request_of(turn, side, request))
        turn.message = 0  # the message that is being answered stays
        return screen(
            heading,
            _("Type your message or send a photo. I will pass it on, without your name or account."),
            buttons=[[button(_("Cancel"), side.cancel, request)]],
            expects=pack(side.write, request),
        )

    @own.tap(side.cancel)
    async def cancel(turn: Turn, request: int) -> Screen:
        return await starting.current_screen(turn)

    @own.written(side.write)
    async def written(turn: Turn, request: int) -> Screen:
        if turn.event.quoted is None and turn.user.had_seen_screen(turn.event):
            return await replied(turn, request)
        return await unsure(turn)

    @own.reply(side.write)
    @own.reply(side.cancel)
    async def replied(turn: Turn, request: int) -> Screen:
        return await _send(turn, side, request, received(turn, TEXT_LENGTH))

    @own.tap(side.send)
    async def confirmed(turn: Turn, request: int, note: int) -> Screen:
        turn.changes.append(held.drop(note, turn.user.id))
        return await _send(turn, side, request, found(await held.get(turn.db, note, turn.user.id)))

    @own.reply(side.send)
    async def replied_to_doubt(turn: Turn, request: int, note: int) -> Screen:
        return await unsure(turn)

    @own.tap(side.close)
    async def close(turn: Turn, request: int) -> Screen:
        return await delivering.close(turn, side, await sides.request_of(turn, side, request))

    return own


routes = Routes(_routes_of(USER), _routes_of(OPERATOR))


@routes.written(UNSURE)
async def unsure(turn: Turn) -> Screen:
    """Ask what a message is for. It is neither sent nor taken as an answer."""
    own = [(USER, request) for request in await requests.open_of(turn.db, turn.user.id)]
    others = [(OPERATOR, request) for request in await requests.all_open(turn.db)] if turn.operator else []
    if not (own or others):
        return await own_words.words(turn) if turn.event.text else await starting.current_screen(turn)
    note = received(turn, TEXT_LENGTH)
    turn.changes += held.add(note, turn.user.id)
    labels = {USER: _("Send to the person: {request}"), OPERATOR: _("Send to the user: {request}")}
    return screen(
        _("I haven't sent this, or taken it as an answer. Shall I send it?"),
        shown(note),
        buttons=[
            *(
                [button(labels[side].format(request=sides.name(request)), side.send, request.id, note.id)]
                for side, request in (*own[:MOST_OFFERED], *others[:MOST_OFFERED])
            ),
            [button(_("Don't send it"), "drop_note", note.id)],
        ],
        expects=UNSURE,
    )


@routes.tap("drop_note")
async def drop(turn: Turn, note: int) -> Screen:
    turn.changes.append(held.drop(note, turn.user.id))
    return await starting.current_screen(turn)


def received(turn: Turn, most: int) -> Held:
    """Take the text and the photo of the user's message, whole or not at all."""
    event = turn.event
    if event.has_other_media:
        raise Refused(_("I can pass on only text and photos."))
    if length(event.text) > most:
        raise Refused(_("That is too long to pass on. Please keep to {count} characters.").format(count=most))
    return Held(new_id(), event.text, event.photo)


def shown(note: Held) -> str:
    return expandable("\n".join(filter(None, [note.photo and _("📎 Your photo"), note.text])))


def way_back(turn: Turn) -> Row:
    c = turn.user.consultation
    return [to_screen(c, _("Back to my consultation"))] if c else []


async def _send(turn: Turn, side: Side, request: int, note: Held) -> Screen:
    to = await sides.request_of(turn, side, request)
    if not side.is_operator and await requests.notes_today(turn.db, turn.user.id) >= NOTES_A_DAY:
        raise Refused(_("That wasn't sent: you have reached the limit of messages for a day. Please try tomorrow."))
    await delivering.pass_on(turn, side, to, note)
    return screen(
        sides.heading(to),
        _("✓ Sent."),
        buttons=[[sides.reply_button(side, request, _("Write more"))], way_back(turn)],
        expects=UNSURE,
    )
