"""A draft's edits, which lie over its version: making one, trying them, and the report that lists them.

An edit is applied only in memory until the draft is tried or published, and only a change of causes is tested again.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.screen import Screen
from bot.files import edited, improving
from bot.files.loading import stored_form
from bot.files.report import Report
from bot.operate import draft_screens
from bot.operate.waiting import in_worker
from bot.store import catalogue, drafts
from bot.store.database import new_id
from bot.store.drafts import Draft, Section
from bot.turns.turn import Refused, Turn, found
from kb import edits
from kb.edits import Edit, Reword
from kb.knowledge import KnowledgeBase
from kb.language import _

MOST_EDITS = 200


async def draft_of(turn: Turn, draft: int, revision: int) -> Draft:
    stored = await drafts.get(turn.db, draft, turn.user.id)
    if not stored:
        raise Refused(_("This draft has already been published or discarded."))
    if stored.revision != revision:
        raise Refused(_("This draft has changed since. Use its latest report."))
    return stored


async def unedited(turn: Turn, draft: Draft) -> KnowledgeBase:
    try:
        return (await turn.services.library.engine(found(draft.version))).kb
    except catalogue.Gone:
        raise Refused(_("That consultation has been deleted. Send /start for another.")) from None


async def kb_of(turn: Turn, draft: Draft) -> KnowledgeBase:
    return await asyncio.to_thread(edits.apply, await unedited(turn, draft), draft.edits)


async def revise(turn: Turn, draft: Draft, made: Sequence[Edit], notes: Sequence[Section] = ()) -> Screen:
    """Give a draft other edits, and show its report. One that can't be made raises a KBError."""
    if len(made) > MOST_EDITS:
        raise Refused(_("A draft holds up to {count} edits. Publish these first.").format(count=MOST_EDITS))
    return await show(turn, await with_edits(turn, draft, made, await unedited(turn, draft), notes))


async def with_edits(
    turn: Turn, draft: Draft, made: Sequence[Edit], base: KnowledgeBase, notes: Sequence[Section] = (), body: str = ""
) -> Draft:
    """Store a draft's next revision. `body` is that of `base`, if it isn't stored yet."""
    kb = await asyncio.to_thread(edits.apply, base, made)
    if _causes(made) != _causes(draft.edits):
        await turn.show_progress(draft_screens.working(draft.name, 0))
        report = await in_worker(turn, edited.check, body or await catalogue.body(turn.db, found(draft.version)), made)
        draft = replace(draft, findings=findings_of(draft, report), blocked=bool(report.errors))
    own = (_("Your edits"), [edited.describe(edit, kb, base) for edit in reversed(made)])
    outdated = (_("Translations of the old words, to check under Edit more"), edited.outdated(kb, made))
    undoing = [edit for edit in draft.undone if edit not in made]
    changes = draft.changes if undoing or not draft.undone else draft.changes[1:]
    if made and changes and draft.has_file:
        heading, lines = changes[-1]
        changes = [*changes[:-1], (heading, [_("This compares the file alone, without your edits."), *lines])]
    sections = [section for section in (*notes, own, outdated, *draft.findings, *changes) if section[1]]
    text = draft_screens.abridged(sections)[0] if sections else ""
    draft = replace(draft, revision=draft.revision + 1, edits=list(made), report=text, adding=None)
    turn.changes.append(drafts.save(draft))
    return draft


def findings_of(draft: Draft, report: Report) -> list[Section]:
    """Give a new report's sections. An improvement keeps what it said of the cases, and has no reading to explain."""
    if not draft.is_improvement:
        return report.sections()
    return [*filter(improving.is_own, draft.findings), *replace(report, understood=[]).sections()]


async def show(turn: Turn, draft: Draft, note: str = "", is_unfolded: bool = False) -> Screen:
    target, current = await catalogue.get(turn.db, draft.target), turn.user.consultation
    is_on_trial = bool(draft.edits and current and current.version in draft.trials)
    return draft_screens.report(draft, target, bool(await catalogue.entries(turn.db)), note, is_on_trial, is_unfolded)


async def trial_version(turn: Turn, draft: Draft) -> int:
    """Give a version that holds the draft with its edits, and note it so that a trial can find its draft."""
    version = found(draft.version)
    if draft.edits:
        version, kb = new_id(), await kb_of(turn, draft)
        body = await asyncio.to_thread(stored_form, kb)
        await turn.db.write([catalogue.add_version(version, kb.title, body)])  # this very turn will load it
    turn.changes.append(drafts.save(replace(draft, trials=[*draft.trials[-20:], version])))
    return version


def _causes(made: Sequence[Edit]) -> list[Edit]:
    return [edit for edit in made if not isinstance(edit, Reword)]
