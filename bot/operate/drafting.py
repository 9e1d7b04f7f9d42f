"""Drafts that the bot makes itself. Each is written as a file, and from there on is an upload like any other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.chat.screen import Screen
from bot.files.exporting import export_kb
from bot.files.report import Report
from bot.operate.examining import adopt, report_on
from bot.operate.waiting import in_worker
from bot.store import drafts
from bot.store.catalogue import Entry
from bot.store.database import new_id
from bot.store.drafts import Draft
from bot.turns.turn import Turn

Section = tuple[str, list[str]]  # a title and its lines


@dataclass(frozen=True)
class _Prefaced(Report):
    preface: Sequence[Section] = ()

    def sections(self) -> list[Section]:
        return [*(section for section in self.preface if section[1]), *super().sections()]


async def propose(turn: Turn, entry: Entry, body: str, sections: Sequence[Section] = ()) -> Screen:
    """Offer a KB, in its stored form, as an entry's next version. `sections` head its first report.

    It takes the place of the operator's last such draft, if that has edits or chosen settings, and keeps these.
    """
    draft = Draft(new_id(), f"{entry.slug}.yaml", target=entry.id, compared=entry.version, is_improvement=True)
    earlier = (d for d in await drafts.of_user(turn.db, turn.user.id) if d.is_improvement and d.target == entry.id)
    old = next((d for d in earlier if d.edits or d.given), None)
    data = await in_worker(turn, export_kb, body, "yaml")
    turn.changes.append(drafts.add(draft, turn.user.id, data))
    report = await report_on(turn, draft, data)
    if old and old.given and report.body:
        draft = replace(draft, own=report.settings or {}).choosing(old.given)
        report = await report_on(turn, draft, data)
    if old and report.body:
        draft = replace(draft, version=old.version, edits=old.edits)
        turn.changes.append(drafts.delete(old.id))
    return await adopt(turn, draft, data, replace(_Prefaced(**vars(report)), understood=[], preface=sections))
