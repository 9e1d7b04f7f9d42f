"""The part of a report that compares an upload with the version that it would replace."""

from bot.files import changes, edited, outcomes
from bot.operate.waiting import in_worker
from bot.store import catalogue, improvements, statistics
from bot.store.catalogue import Entry
from bot.store.drafts import Draft, Section
from bot.turns.turn import Turn
from kb.edits import Edit
from kb.language import _
from kb.problems import KBError, quote


async def compared(
    turn: Turn, draft: Draft, target: Entry, body: str, unedited: str | None = None
) -> tuple[list[Edit], list[Section]]:
    """Give the target's edits that a body would undo, and the sections that compare the two."""
    undone, lines, gone = await _undone(turn, target, body)
    unlearnt = [] if draft.is_improvement else await _unlearnt(turn, target, body)
    changed = [*unlearnt, *await _changes(turn, target, body, unedited)]
    sections = (
        (_("Edits made in the chat that this would undo"), lines),
        (_("Edits that this would undo, and that don't fit the file"), gone),
        (_("Translations of the old words, to check"), await _left_behind(turn, target, body)),
        (_("Changes from {title}").format(title=quote(target.title)), changed),
    )
    return undone, [section for section in sections if section[1]]


async def sound_translations(turn: Turn, draft: Draft) -> set[edited.Pair]:
    """Give the target's translations that fit its words, and so will fit again once its edits are kept."""
    if not (target := await catalogue.get(turn.db, draft.target)):
        return set()
    history = await catalogue.edits(turn.db, target.id)
    past = [(await catalogue.body(turn.db, version), made) for version, made in history.items() if made]
    return await in_worker(turn, edited.sound_translations, await catalogue.body(turn.db, target.version), past)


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


async def _changes(turn: Turn, target: Entry, body: str, unedited: str | None) -> list[str]:
    records = statistics.latest(turn.db, target.id, changes.RECENT)
    recent = [(record.version, record.moves) async for record in records if record.finished]
    current = await catalogue.edition(turn.db, target.version)
    ids = await catalogue.all_ids(turn.db, (version for version, _moves in recent))
    try:
        return await in_worker(turn, changes.compare, current, body, ids, recent, unedited)
    except KBError as error:
        return [str(error)]
