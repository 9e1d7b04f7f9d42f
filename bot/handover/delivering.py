"""What arrives in the other side's chat. Mail holds only ids: it is worded on arrival, in its reader's language.

After any of it, typed text may be meant for the request or for the screen before. So each expects `UNSURE`.
"""

from dataclasses import replace

from bot.chat.screen import Row, Screen, bold, button, join, screen
from bot.handover import sides
from bot.handover.sides import OPERATOR, UNSURE, USER, Side
from bot.handover.summary import summary
from bot.store import requests
from bot.store.database import new_id
from bot.store.held import Held
from bot.store.requests import Note, Request
from bot.turns.routes import Routes
from bot.turns.turn import Turn, found
from kb.language import _

for_users = Routes()
for_operators = Routes(operators_only=True)  # one who has been removed since the posting gets nothing

NOTES_RECALLED = 10


async def announce(turn: Turn, request: int, note: Held) -> None:
    await _tell_operators(turn, USER, request, "request")
    await _keep_and_post(turn, USER, request, turn.user.id, note)


async def pass_on(turn: Turn, side: Side, request: Request, note: Held) -> None:
    await _keep_and_post(turn, side, request.id, request.user, note)


async def close(turn: Turn, side: Side, request: Request) -> Screen:
    turn.changes.append(requests.close(request.id))
    await _tell_operators(turn, side, request.id, "closed")
    if side.is_operator:
        turn.post(request.user, request.id, "closed_for_user")
    turn.message = 0
    return _closed(side, request)


async def recall(turn: Turn, request: int) -> None:
    """Bring a request and its last notes to the foot of an operator's own chat."""
    turn.post(turn.user.id, request, "request")
    for note in await requests.latest_notes(turn.db, request, NOTES_RECALLED):
        turn.post(turn.user.id, request, "note", note)


async def _keep_and_post(turn: Turn, side: Side, request: int, user: int, sent: Held) -> None:
    """Send a photo and its text as two notes, since a caption has less room than a message."""
    for text, photo in ("", sent.photo), (sent.text, ""):
        if text or photo:
            note = Note(new_id(), request, side.is_operator, text, photo)
            turn.changes.append(requests.add_note(note))
            await _tell_operators(turn, side, request, "note", note.id)
            if side.is_operator:
                turn.post(user, request, "note_for_user", note.id)


async def _tell_operators(turn: Turn, side: Side, request: int, action: str, *numbers: int) -> None:
    """Post to every operator but the one who is acting."""
    for operator in await sides.operators(turn):
        if not (side.is_operator and operator == turn.user.id):
            turn.post(operator, request, action, *numbers)


@for_operators.mail("request")
async def show_request(turn: Turn) -> Screen:
    request = await _request(turn)
    return screen(
        bold(_("{request}: a user asks for a person.").format(request=sides.tag(request.id))),
        summary(await turn.services.library.step(request.version, request.moves)),
        buttons=_operators_buttons(request),
        expects=UNSURE,
    )


@for_operators.mail("note")
async def show_note(turn: Turn, note: int) -> Screen:
    request, sent = await _request(turn), found(await requests.note(turn.db, note))
    author = _("An operator replied:") if sent.by_operator else _("The user writes:")
    return _note(request, author, sent, _operators_buttons(request))


@for_users.mail("note_for_user")
async def show_reply(turn: Turn, note: int) -> Screen:
    request, sent = await _request(turn), found(await requests.note(turn.db, note))
    buttons: list[Row] = [[sides.reply_button(USER, request.id), sides.close_button(USER, request.id)]]
    return _note(request, _("A person replies:"), sent, buttons)


@for_users.returned("note_for_user")
async def report_loss(turn: Turn, note: int) -> None:
    await _tell_operators(turn, USER, turn.event.request, "undelivered")


@for_operators.mail("undelivered")
async def show_loss(turn: Turn) -> Screen:
    request = await _request(turn)
    text = _("A reply could not be delivered. The user may have blocked the bot.")
    return screen(sides.heading(request), text, buttons=_operators_buttons(request), expects=UNSURE)


@for_operators.mail("closed")
async def show_closing(turn: Turn) -> Screen:
    return _closed(OPERATOR, await _request(turn))


@for_users.mail("closed_for_user")
async def show_closing_to_user(turn: Turn) -> Screen:
    return _closed(USER, await _request(turn))


async def _request(turn: Turn) -> Request:
    return found(await requests.get(turn.db, turn.event.request))


def _note(request: Request, author: str, note: Note, buttons: list[Row]) -> Screen:
    shown = screen(join("\n", [sides.heading(request), author]), note.text, buttons=buttons, expects=UNSURE)
    return replace(shown, photo=note.photo)


def _closed(side: Side, request: Request) -> Screen:
    go_on = button(_("Go on"), side.cancel, request.id)
    return screen(sides.heading(request), _("The request is closed."), buttons=[[go_on]], expects=UNSURE)


def _operators_buttons(request: Request) -> list[Row]:
    return [
        [sides.reply_button(OPERATOR, request.id)],
        [button(_("Record the cause"), "ask_cause", request.id), sides.close_button(OPERATOR, request.id)],
    ]


routes = Routes(for_users, for_operators)
