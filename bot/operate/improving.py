"""Improve from outcomes: a draft whose numbers have gained the confirmed cases."""

from bot.chat.screen import Screen
from bot.files import outcomes
from bot.operate import draft_screens
from bot.operate.drafting import propose
from bot.operate.managing import entry_of
from bot.operate.waiting import in_worker
from bot.store import audit, catalogue, improvements
from bot.turns.routes import Routes
from bot.turns.turn import Refused, Turn
from kb.language import _

routes = Routes(operators_only=True)


@routes.tap("improve")
async def improve(turn: Turn, kb: int) -> Screen:
    entry = await entry_of(turn, kb)
    confirmed, earlier = await improvements.confirmed(turn.db, kb), await improvements.earlier(turn.db, kb)
    if not confirmed:
        raise Refused(_("No user has confirmed an outcome yet, so there is nothing to learn from."))
    turn.message = 0  # the card stays above, with its buttons
    await turn.show_progress(draft_screens.working(entry.title, 0))
    versions = [*(record.version for _user, record in confirmed), *(replaced.version for replaced in earlier)]
    current, ids = await catalogue.edition(turn.db, entry.version), await catalogue.all_ids(turn.db, versions)
    body, sections, numbers = await in_worker(
        turn, outcomes.proposal, outcomes.History(current, ids, confirmed, earlier)
    )
    if numbers:
        turn.changes += improvements.add(kb, improvements.Replaced(entry.version, numbers))
    turn.changes.append(audit.record(turn.user.id, "improve", entry.title))
    return await propose(turn, entry, body, sections)
