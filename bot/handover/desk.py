"""What operators do about requests besides replying: allow them, list them, and record the true cause."""

from collections.abc import Sequence

from bot.chat import dates
from bot.chat.screen import Page, Row, Screen, bold, button, clip, join, lines, pack, screen
from bot.consult import own_outcome, wording
from bot.handover import delivering, sides
from bot.handover.sides import OPERATOR, UNSURE
from bot.store import audit, catalogue, consultations, requests
from bot.store.requests import Request
from bot.turns.routes import Routes
from bot.turns.turn import Turn, found, item
from kb.language import N_, _

routes = Routes(operators_only=True)


@routes.tap("handover")
async def show_setting(turn: Turn, kb: int) -> Screen:
    return _setting(found(await catalogue.get(turn.db, kb)), await requests.are_taken(turn.db, kb))


@routes.tap("set_handover")
async def change_setting(turn: Turn, kb: int, is_on: int) -> Screen:
    entry, action = found(await catalogue.get(turn.db, kb)), "take requests" if is_on else "stop requests"
    turn.changes += [requests.set_taken(kb, bool(is_on)), audit.record(turn.user.id, action, entry.title)]
    return _setting(entry, bool(is_on))


def _setting(entry: catalogue.Entry, is_on: bool) -> Screen:
    return screen(
        bold(clip(entry.title, 200)),
        _("On: every screen has “Ask a person”.") if is_on else _("Off: users can't ask for a person."),
        _("A request comes to all operators, with the user's answers. You reply through me, and stay anonymous."),
        buttons=[
            [button(_("Turn off") if is_on else _("Turn on"), "set_handover", entry.id, int(not is_on))],
            [button(_("Open requests"), "requests", 0), button(_("Back"), "kb", entry.id)],
        ],
    )


@routes.command("requests", N_("Open requests for a person"))
@routes.tap("requests")
async def list_open(turn: Turn, number: int = 0) -> Screen:
    page = Page(await requests.all_open(turn.db), number)
    rows = [join(" · ", [clip(sides.name(request), 80), dates.local(request.created)]) for request in page.items]
    return screen(
        bold(_("Open requests")),
        lines(*rows) or _("There are none."),
        buttons=[*([button(sides.name(r), "request", r.id)] for r in page.items), page.turners("requests")],
    )


@routes.tap("request")
async def show_request(turn: Turn, request: int) -> None:
    await delivering.recall(turn, (await _request(turn, request)).id)


@routes.tap("ask_cause")
async def ask_cause(turn: Turn, request: int) -> Screen:
    turn.message = 0  # the request stays
    return await list_causes(turn, request, 0)


@routes.tap("causes")
async def list_causes(turn: Turn, request: int, number: int) -> Screen:
    about = await _request(turn, request)
    step = await turn.services.library.step(about.version, about.moves)
    page = Page(wording.leaders(step.ranking, len(step.engine.hypotheses)), number)
    return await _causes(turn, about, page.items, page.turners("causes", request))


@routes.typed("cause")
async def find_cause(turn: Turn, request: int) -> Screen:
    about = await _request(turn, request)
    among, own = await own_outcome.choices(turn, about.version, "own_cause", request)
    return await _causes(turn, about, among, own)


async def _causes(turn: Turn, request: Request, among: Sequence[int], more: Row) -> Screen:
    step = await turn.services.library.step(request.version, request.moves)
    return screen(
        sides.heading(request),
        _("What was it really? Tap it, or type it."),
        buttons=[*([button(wording.name(step, h), "cause", request.id, h)] for h in among), more],
        expects=pack("cause", request.id),
    )


@routes.tap("cause")
async def record_cause(turn: Turn, request: int, hypothesis: int) -> Screen:
    about = await _request(turn, request)
    engine = await turn.services.library.engine(about.version)
    key = item(engine.hypotheses, hypothesis)
    turn.changes.append(consultations.settle(about.consultation, key))
    return _recorded(turn, about, engine.kb.vocabulary.name_of(key))


@routes.tap("own_cause")
async def record_own_cause(turn: Turn, request: int, typed: int) -> Screen:
    about, name = await _request(turn, request), await own_outcome.confirmed(turn, typed)
    turn.changes.append(consultations.settle(about.consultation, "", name))
    return _recorded(turn, about, name)


def _recorded(turn: Turn, request: Request, cause: str) -> Screen:
    turn.changes.append(audit.record(turn.user.id, "record cause", request.title))
    still_open = [sides.reply_button(OPERATOR, request.id), sides.close_button(OPERATOR, request.id)]
    return screen(
        sides.heading(request),
        _("✓ Recorded as the outcome: {name}").format(name=clip(cause, 200)),
        buttons=[still_open if request.is_open else []],
        expects=UNSURE,
    )


async def _request(turn: Turn, request: int) -> Request:
    return await sides.request_of(turn, OPERATOR, request, even_closed=True)
