"""Reading a draft's file in a worker, and turning the outcome into the draft's next revision."""

import time
from dataclasses import replace

from bot.chat.screen import Screen
from bot.files import changes
from bot.files.report import Report, as_text, examine
from bot.files.worker import isolated
from bot.operate import draft_screens
from bot.store import catalogue, drafts, statistics
from bot.store.catalogue import Entry
from bot.store.database import new_id
from bot.store.drafts import Draft
from bot.turns.turn import Turn
from kb.language import _
from kb.problems import KBError, quote
from kb.text import fold

PROGRESS_SECONDS = 3  # Telegram allows about one edit a second


async def report_on(turn: Turn, draft: Draft, data: bytes) -> Report:
    shown = time.monotonic()

    async def progress(share: float) -> None:
        nonlocal shown
        if time.monotonic() - shown > PROGRESS_SECONDS:
            await turn.show_progress(draft_screens.working(draft.name, share))
            shown = time.monotonic()

    try:
        return await isolated(examine, data, draft.name, draft.settings, progress=progress)
    except KBError as error:
        return Report.of_refusal(error)


async def first_look(turn: Turn, draft: Draft, data: bytes) -> Screen:
    """Report on a new upload. If it follows a published KB, it keeps the settings that were chosen for that one."""
    report = await report_on(turn, draft, data)
    own, sources = report.settings or {}, await catalogue.sources(turn.db)
    entries = await catalogue.entries(turn.db) if own else []
    alike = [entry.id for entry in entries if fold(entry.title) == fold(own["title"])]
    alike = alike or [kb for kb, source in sources.items() if own and source.own.get("title") == own["title"]]
    # Among several, only the operator can say which is meant.
    draft = replace(draft, target=alike[0] if len(alike) == 1 else None)
    if source := sources.get(draft.target or 0):
        # Where the file itself now says something else, the file wins.
        kept = {key: value for key, value in source.chosen.items() if own.get(key) == source.own.get(key)}
        again = await report_on(turn, replace(draft, settings=kept), data) if kept else None
        if again and again.body:
            draft, report = replace(draft, settings=kept), again
    return await adopt(turn, replace(draft, own=own), report)


async def adopt(turn: Turn, draft: Draft, report: Report) -> Screen:
    """Store a report as the draft's next revision, and show it."""
    entries = await catalogue.entries(turn.db)
    sections, version, target = report.sections(), None, None
    if report.settings:
        version, title = new_id(), report.settings["title"]
        turn.changes.append(catalogue.add_version(version, title, report.body))
        namesakes = [entry for entry in entries if fold(entry.title) == fold(title)]
        if target := next((e for e in entries if e.id == draft.target), namesakes[0] if len(namesakes) == 1 else None):
            heading = _("Changes from {title}").format(title=quote(target.title))
            sections.append((heading, await _changes(turn, target, report.body)))
    text, is_cut = draft_screens.abridged(sections)
    if is_cut:
        await turn.send_file("report.txt", as_text(sections).encode("utf-8-sig"), _("The whole report."))
    draft = replace(
        draft,
        revision=draft.revision + 1,
        current=report.settings or {},
        own=draft.own or report.settings or {},
        version=version,
        target=target.id if target else None,
        blocked=bool(report.errors),
        report=text,
        alternatives=[(option.label, option.settings) for option in report.alternatives],
        omissions=[(option.label, option.settings) for option in report.omissions],
    )
    turn.changes.append(drafts.save(draft))
    return draft_screens.report(draft, target, others=bool(entries))


async def _changes(turn: Turn, target: Entry, body: str) -> list[str]:
    records = statistics.latest(turn.db, target.id, changes.RECENT)
    recent = [(record.version, record.moves) async for record in records if record.finished]
    bodies = {v: await catalogue.body(turn.db, v) for v in {target.version, *(version for version, _m in recent)}}
    try:
        return await isolated(changes.compare, bodies, target.version, body, recent)
    except KBError as error:
        return [str(error)]
