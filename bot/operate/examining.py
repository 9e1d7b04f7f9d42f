"""Reading a draft's file in a worker, and turning the outcome into the draft's next revision."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import replace

from bot.chat.screen import Screen
from bot.files import changes, edited, improving, outcomes
from bot.files.choices import carry_over
from bot.files.report import Report, as_text, examine
from bot.operate import draft_screens, revising
from bot.operate.waiting import in_worker
from bot.store import catalogue, drafts, improvements, statistics
from bot.store.catalogue import Entry
from bot.store.database import new_id
from bot.store.drafts import Draft, Section
from bot.turns.turn import Turn, found
from kb.edits import Edit
from kb.knowledge import KnowledgeBase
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
        return await in_worker(turn, examine, data, draft.name, draft.settings, progress=progress)
    except KBError as error:
        return Report.of_refusal(error)


async def following(turn: Turn, draft: Draft, data: bytes, kb: int) -> Draft:
    """Make a draft the next version of a KB, with the choices that were made for that one."""
    settings, lost = draft.given, list[str]()
    if (origin := await catalogue.origin(turn.db, kb)) and origin[0].chosen:
        settings, lost = await in_worker(turn, carry_over, *origin, draft.name, data, draft.given)
    return replace(draft, target=kb, compared=None, is_improvement=False, settings=settings, lost=lost)


async def adopt(turn: Turn, draft: Draft, data: bytes, report: Report) -> Screen:
    """Store a report as the draft's next revision, and show it. A draft follows the one KB that it is like."""
    entries = {entry.id: entry for entry in await catalogue.entries(turn.db)}
    draft = replace(draft, own=draft.own or report.settings or {})
    if draft.target not in entries and len(alike := await _alike(turn, draft, report, entries.values())) == 1:
        read_with, draft = draft.settings, await following(turn, draft, data, alike[0])
        if draft.settings != read_with:
            report = await report_on(turn, draft, data)
            draft = replace(draft, own=draft.own or report.settings or {})
    findings, version, target = revising.findings_of(draft, report), None, entries.get(draft.target or 0)
    if draft.lost:
        findings.insert(0, (_("Earlier choices that don't fit this file"), draft.lost))
    undone, compared = list[Edit](), list[Section]()
    if report.settings:
        version = new_id()
        turn.changes.append(catalogue.add_version(version, report.settings["title"], report.body))
        if target and (lost := await _lost(turn, target, report.body)):
            findings.insert(0, (_("Too few cases"), [improving.why_not(target.title, lost)]))
            target = None
        if target:
            undone, compared = await _compared(turn, draft, target, report.body)
    sections = [*findings, *compared]
    text, is_cut = draft_screens.abridged(sections)
    if is_cut:
        await turn.send_file("report.txt", as_text(sections).encode("utf-8-sig"), _("The whole report."))
    read = replace(
        draft,
        revision=draft.revision + 1,
        current=report.settings or {},
        version=version,
        target=target.id if target else None,
        compared=target and (draft.compared or target.version),
        blocked=bool(report.errors),
        report=text,
        alternatives=[(option.label, option.settings) for option in report.alternatives],
        omissions=[(option.label, option.settings) for option in report.omissions],
        columns=list(report.columns),
        edits=[],
        adding=None,
        undone=undone,
        findings=findings,
        changes=compared,
    )
    if draft.edits:
        read = await _edited_again(turn, draft, read, report.body)
    else:
        turn.changes.append(drafts.save(read))
    return draft_screens.report(read, target, can_replace=bool(entries))


async def _alike(turn: Turn, draft: Draft, report: Report, entries: Iterable[Entry]) -> list[int]:
    """List the KBs that a file may be the next version of, by its title."""
    sources = await catalogue.sources(turn.db)
    if report.settings:
        titled = [entry.id for entry in entries if fold(entry.title) == fold(report.settings["title"])]
        return titled or [kb for kb, source in sources.items() if source.own.get("title") == draft.own["title"]]
    if report.is_question:  # it has no title yet, and the question may have been answered for an earlier version
        return [kb for kb, source in sources.items() if (source.sent_as or source.name) == draft.name]
    return []


async def _compared(turn: Turn, draft: Draft, target: Entry, body: str) -> tuple[list[Edit], list[Section]]:
    """Give the target's edits that a file would undo, and the sections that compare the two."""
    undone, lines, gone = await _undone(turn, target, body)
    unlearnt = [] if draft.is_improvement else await _unlearnt(turn, target, body)
    changed = [*unlearnt, *await _changes(turn, target, body)]
    sections = (
        (_("Edits made in the chat that this would undo"), lines),
        (_("Edits that this would undo, and that don't fit the file"), gone),
        (_("Translations of the old words, to check"), await _left_behind(turn, target, body)),
        (_("Changes from {title}").format(title=quote(target.title)), changed),
    )
    return undone, [section for section in sections if section[1]]


async def _edited_again(turn: Turn, old: Draft, read: Draft, body: str) -> Draft:
    """Make a draft's edits in a new reading of its file."""
    before = await revising.kb_of(turn, old), await revising.unedited(turn, old)
    moved = await in_worker(turn, edited.reread, await catalogue.body(turn.db, found(old.version)), body, old.edits)
    lost = draft_screens.lost_edits(), [edited.describe(edit, *before) for edit in moved.lost]
    base = await asyncio.to_thread(KnowledgeBase.model_validate_json, body)
    return await revising.with_edits(turn, read, moved.kept, base, [lost], body)


async def _undone(turn: Turn, target: Entry, body: str) -> edited.Undone:
    if not (history := await catalogue.edits(turn.db, target.id)):
        return edited.Undone([], [], [])
    current, ids = await catalogue.edition(turn.db, target.version), await catalogue.all_ids(turn.db, history)
    return await in_worker(turn, edited.undone, current, history, ids, body)


async def _left_behind(turn: Turn, target: Entry, body: str) -> list[str]:
    if '"translations":{"' not in body:  # spare a KB in one language a worker
        return []
    return await in_worker(turn, edited.left_behind, await catalogue.edition(turn.db, target.version), body)


async def _unlearnt(turn: Turn, target: Entry, body: str) -> list[str]:
    if not (earlier := await improvements.earlier(turn.db, target.id)):
        return []
    ids = await catalogue.all_ids(turn.db, (replaced.version for replaced in earlier))
    history = outcomes.History(await catalogue.edition(turn.db, target.version), ids, [], earlier)
    text = _("It lacks the numbers that were improved from outcomes. To get them back, publish it and improve again.")
    return [text] if await in_worker(turn, outcomes.is_undone_by, history, body) else []


async def _lost(turn: Turn, target: Entry, body: str) -> list[str]:
    if '"rows":' not in body:  # only cases can lose a result unawares, so spare the rest a worker
        return []
    return await in_worker(turn, improving.lost_by, await catalogue.body(turn.db, target.version), body)


async def _changes(turn: Turn, target: Entry, body: str) -> list[str]:
    records = statistics.latest(turn.db, target.id, changes.RECENT)
    recent = [(record.version, record.moves) async for record in records if record.finished]
    current = await catalogue.edition(turn.db, target.version)
    ids = await catalogue.all_ids(turn.db, (version for version, _moves in recent))
    try:
        return await in_worker(turn, changes.compare, current, body, ids, recent)
    except KBError as error:
        return [str(error)]
