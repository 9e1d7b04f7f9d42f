"""Publishing a draft, which replaces only the version that it was compared with."""

from dataclasses import replace
from pathlib import PurePath

from bot.chat.screen import Screen, button, screen
from bot.files import choices, edited
from bot.operate import draft_screens, revising
from bot.operate.waiting import in_worker
from bot.store import audit, catalogue, drafts
from bot.store.catalogue import Entry, Source
from bot.store.database import Statement, new_id
from bot.store.drafts import Draft
from bot.turns.turn import Refused, Turn, found, out_of_date
from kb.language import _
from kb.problems import quote


async def publish(turn: Turn, draft: Draft, kb: int, listed: bool) -> Screen:
    """Publish as a new version of a KB, or as a new KB if `kb` is 0."""
    if draft.blocked or not draft.version:
        raise Refused(draft_screens.why_blocked(draft))
    if (kb and kb != draft.target) or not (draft.has_file or (kb and draft.edits)):
        raise out_of_date()
    title, replaced = draft.current["title"], None
    version, unedited = new_id() if draft.edits else draft.version, await catalogue.body(turn.db, draft.version)
    if kb:
        entry = found(await catalogue.get(turn.db, kb))
        if entry.version != draft.compared:
            return await _overtaken(turn, draft, entry)
        if draft.edits:  # they may bring back a cause that only the version in use has an id for
            replaced = await catalogue.edition(turn.db, entry.version)
        else:
            replaced = await catalogue.forebear(turn.db, entry, unedited)
        entry = entry._replace(version=version, title=title)
    else:
        entry = await catalogue.new_entry(turn.db, version, title, title, PurePath(draft.name).stem, listed=listed)
    body, ids = await in_worker(turn, edited.prepare, version, unedited, draft.edits, replaced)
    if draft.edits:
        turn.changes.append(catalogue.add_version(version, title, body))
    if draft.edits or draft.is_improvement:
        gained = await in_worker(turn, edited.gained, replaced, unedited) if replaced and draft.is_improvement else []
        turn.changes.append(catalogue.keep_edits(version, [*gained, *draft.edits]))
    turn.changes += [
        *(catalogue.advance(entry, ids, over=draft.compared) if kb else catalogue.add(entry, ids)),
        *await _source(turn, draft, entry),
        drafts.delete(draft.id),
        audit.record(turn.user.id, "publish", title),
    ]
    manage = [[button(_("Manage it"), "kb", entry.id)]]
    if not entry.published:
        text = _("{title} has its new version, and is still unpublished: nobody can start it.")
        return screen(text.format(title=quote(title)), buttons=manage)
    return screen(
        _("Published {title}. Share this link:").format(title=quote(title)),
        turn.services.messenger.link(entry.payload),
        "" if entry.listed else _("Link-only: it opens by this link alone."),
        _("Consultations that are under way finish on the version they began with.") if kb else "",
        buttons=manage,
    )


async def rebase(turn: Turn, draft: Draft, entry: Entry) -> Screen:
    """Move a draft that is only edits onto the version now in use."""
    await turn.show_progress(draft_screens.working(draft.name, 0))
    before = await revising.kb_of(turn, draft), await revising.unedited(turn, draft)
    editions = [await catalogue.edition(turn.db, version) for version in (found(draft.version), entry.version)]
    moved, theirs = await in_worker(turn, edited.rebase, *editions, draft.edits)
    fresh = replace(drafts.of_edits(draft.id, entry), revision=draft.revision)
    now = await revising.unedited(turn, fresh)
    notes = [
        (_("Changed meanwhile"), theirs),
        (_("These of your edits replace newer wording"), [edited.describe(edit, now) for edit in moved.clashing]),
        (draft_screens.lost_edits(), [edited.describe(edit, *before) for edit in moved.lost]),
    ]
    return await revising.revise(turn, replace(fresh, changes=notes), moved.kept)


async def _overtaken(turn: Turn, draft: Draft, entry: Entry) -> Screen:
    number = next(v.number for v in await catalogue.versions(turn.db, entry.id) if v.id == entry.version)
    return draft_screens.overtaken(draft, entry, number)


async def _source(turn: Turn, draft: Draft, entry: Entry) -> list[Statement]:
    """Keep the file behind a version. What the chat made inherits the one before, and the choices made for it."""
    is_inherited = not draft.has_file or (draft.is_improvement and entry.id == draft.target)
    origin = await catalogue.origin(turn.db, entry.id)
    if not is_inherited:
        data = await drafts.file(turn.db, draft.id)
        source = Source(draft.name, draft.own, choices.for_file(draft.settings))
        if origin and origin[0].chosen:
            source = await in_worker(turn, choices.handed_on, *origin, source, data)
    elif origin:
        source, data = origin[0]._replace(chosen=origin[0].chosen | draft.settings), origin[1]
    else:
        return []
    if (draft.edits or is_inherited) and not source.sent_as:
        path = PurePath(source.name)
        name = _("{name} (without the edits)").format(name=path.stem) + path.suffix
        source = source._replace(name=name, sent_as=source.name)
    return [catalogue.keep_source(entry.version, source._replace(is_inherited=is_inherited), data)]
