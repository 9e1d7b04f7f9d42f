"""An operator's upload: read the report, try it, adjust it, and publish or discard it."""

from pathlib import PurePath

from bot.chat.screen import Screen, button, screen
from bot.consult.sitting import begin
from bot.operate import column_screens, draft_screens
from bot.operate.draft_screens import SETTINGS
from bot.operate.examining import adopt, following, report_on
from bot.operate.waiting import in_worker
from bot.store import audit, catalogue, drafts
from bot.store.database import new_id
from bot.store.drafts import Draft
from bot.turns.routes import Routes
from bot.turns.turn import Refused, Turn, found, item
from kb import template
from kb.language import N_, _
from kb.lineage import identify
from kb.problems import quote
from kb.text import check_size

routes = Routes(operators_only=True)


@routes.command("template", N_("Get a workbook to fill in"))
async def send_template(turn: Turn) -> None:
    caption = _("Replace the example with what you know, and send the file back to me.")
    await turn.send_file("template.xlsx", await in_worker(turn, template.workbook), caption)


@routes.event("document")
async def receive(turn: Turn) -> Screen:
    check_size(turn.event.size)
    draft = Draft(new_id(), turn.event.text or "upload")
    await turn.show_progress(draft_screens.working(draft.name, 0))
    data = await turn.services.messenger.download(turn.event.handle)
    turn.changes += [drafts.add(draft, turn.user.id, data), audit.record(turn.user.id, "upload", draft.name)]
    return await adopt(turn, draft, data, await report_on(turn, draft, data))


@routes.tap("report")
async def show_report(turn: Turn, draft: int, revision: int) -> Screen:
    return await _report(turn, await _draft(turn, draft, revision))


@routes.tap("try")
async def try_out(turn: Turn, draft: int, revision: int) -> Screen:
    turn.message = 0  # the report stays above, with its buttons
    return await begin(turn, None, found((await _draft(turn, draft, revision)).version))


@routes.tap("settings")
async def show_settings(turn: Turn, draft: int, revision: int) -> Screen:
    return draft_screens.settings(await _readable(turn, draft, revision))


@routes.tap("setting")
async def show_options(turn: Turn, draft: int, revision: int, setting: int) -> Screen:
    item(SETTINGS, setting)
    return draft_screens.options(await _readable(turn, draft, revision), setting)


@routes.tap("set")
async def choose_option(turn: Turn, draft: int, revision: int, setting: int, option: int) -> Screen:
    key, _title, options = item(SETTINGS, setting)
    old = await _draft(turn, draft, revision)
    return await _read_again(turn, old, old.choosing({key: item(list(options), option)}))


@routes.tap("title")
async def ask_title(turn: Turn, draft: int, revision: int) -> Screen:
    return draft_screens.ask_title(await _draft(turn, draft, revision))


@routes.typed("title")
async def set_title(turn: Turn, draft: int, revision: int) -> Screen:
    old = await _draft(turn, draft, revision)
    return await _read_again(turn, old, old.choosing({"title": turn.event.text}))


@routes.tap("readings")
async def show_readings(turn: Turn, draft: int, revision: int) -> Screen:
    return draft_screens.readings(await _draft(turn, draft, revision))


@routes.tap("reread")
async def choose_reading(turn: Turn, draft: int, revision: int, index: int) -> Screen:
    old = await _draft(turn, draft, revision)
    return await _read_again(turn, old, old.choosing(item(old.alternatives, index)[1]), is_reading=True)


@routes.tap("omissions")
async def show_omissions(turn: Turn, draft: int, revision: int, page: int) -> Screen:
    return draft_screens.omissions(await _draft(turn, draft, revision), page)


@routes.tap("omit")
async def omit_question(turn: Turn, draft: int, revision: int, index: int) -> Screen:
    old = await _draft(turn, draft, revision)
    return await _read_again(turn, old, old.choosing(item(old.omissions, index)[1]))


@routes.tap("columns")
async def show_columns(turn: Turn, draft: int, revision: int, page: int) -> Screen:
    return column_screens.columns(await _draft(turn, draft, revision), page)


@routes.tap("column")
async def show_column(turn: Turn, draft: int, revision: int, index: int) -> Screen:
    return column_screens.column(await _draft(turn, draft, revision), index)


@routes.tap("entry")
async def show_entry(turn: Turn, draft: int, revision: int, index: int, entry: int) -> Screen:
    return column_screens.entry(await _draft(turn, draft, revision), index, entry)


@routes.tap("change")
async def change_entry(turn: Turn, draft: int, revision: int, index: int, entry: int, option: int) -> Screen:
    old = await _draft(turn, draft, revision)
    return await _read_again(turn, old, old.choosing(column_screens.change(old, index, entry, option)), is_reading=True)


@routes.typed("unit")
async def set_unit(turn: Turn, draft: int, revision: int, index: int) -> Screen:
    old = await _draft(turn, draft, revision)
    return await _read_again(
        turn, old, old.choosing({f"columns.{item(old.columns, index).name}.unit": turn.event.text})
    )


@routes.tap("targets")
async def show_targets(turn: Turn, draft: int, revision: int, page: int) -> Screen:
    return draft_screens.targets(await _draft(turn, draft, revision), await catalogue.entries(turn.db), page)


@routes.tap("target")
async def choose_target(turn: Turn, draft: int, revision: int, kb: int) -> Screen:
    old = await _draft(turn, draft, revision)
    await turn.show_progress(draft_screens.working(old.name, 0))
    return await _read_again(turn, old, await following(turn, old, await drafts.file(turn.db, old.id), kb))


@routes.tap("publish")
async def publish(turn: Turn, draft: int, revision: int, kb: int) -> Screen:
    """Publish as a new version of a KB, or as a new KB if `kb` is 0."""
    return await _publish(turn, await _draft(turn, draft, revision), kb, listed=True)


@routes.tap("publish_unlisted")
async def publish_unlisted(turn: Turn, draft: int, revision: int) -> Screen:
    return await _publish(turn, await _draft(turn, draft, revision), 0, listed=False)


@routes.tap("discard")
async def discard(turn: Turn, draft: int, revision: int) -> Screen:
    name = (await _draft(turn, draft, revision)).name
    turn.changes += [drafts.delete(draft), audit.record(turn.user.id, "discard", name)]
    text = _("Discarded {name}. Nothing was published.").format(name=quote(name))
    return screen(text, buttons=[[button(_("All consultations"), "manage", 0)]])


async def _publish(turn: Turn, draft: Draft, kb: int, listed: bool) -> Screen:
    if draft.blocked or not draft.version:
        raise Refused(_("It can't be published yet. Correct the file and send it again."))
    title, replaced = draft.current["title"], None
    if kb:
        entry = found(await catalogue.get(turn.db, kb))
        replaced = await catalogue.edition(turn.db, entry.version)
        entry = entry._replace(version=draft.version, title=title)
    else:
        names = title, PurePath(draft.name).stem
        entry = await catalogue.new_entry(turn.db, draft.version, title, *names, listed=listed)
    ids = await in_worker(turn, identify, draft.version, await catalogue.body(turn.db, draft.version), replaced)
    source = catalogue.Source(draft.name, draft.own, draft.settings)
    turn.changes += [
        *(catalogue.advance(entry, ids) if kb else catalogue.add(entry, ids)),
        catalogue.keep_source(draft.version, source, await drafts.file(turn.db, draft.id)),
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


async def _draft(turn: Turn, draft: int, revision: int) -> Draft:
    stored = await drafts.get(turn.db, draft, turn.user.id)
    if not stored:
        raise Refused(_("This upload has already been published or discarded."))
    if stored.revision != revision:
        raise Refused(_("This upload has changed since. Use its latest report."))
    return stored


async def _readable(turn: Turn, draft: int, revision: int) -> Draft:
    stored = await _draft(turn, draft, revision)
    found(stored.version)
    return stored


async def _report(turn: Turn, draft: Draft, note: str = "") -> Screen:
    target = await catalogue.get(turn.db, draft.target)
    return draft_screens.report(draft, target, bool(await catalogue.entries(turn.db)), note)


async def _read_again(turn: Turn, old: Draft, changed: Draft, is_reading: bool = False) -> Screen:
    """Try a change. One that spoils a readable file is undone, unless it is a reading that leads on to a question."""
    if not turn.busy:
        await turn.show_progress(draft_screens.working(old.name, 0))
    data = await drafts.file(turn.db, old.id)
    report = await report_on(turn, changed, data)
    if old.version and not report.body and not (is_reading and report.is_question):
        return await _report(turn, old, _("That can't be used. {reason}").format(reason=report.errors[0]))
    return await adopt(turn, changed, data, report)
