"""An operator's upload: read the report, try it, adjust it, and publish or discard it."""

from dataclasses import replace

from bot.chat.screen import Screen, button, screen
from bot.consult.sitting import begin
from bot.files.settings import SETTINGS
from bot.operate import column_screens, draft_screens, releasing, revising
from bot.operate.examining import adopt, following, report_on
from bot.operate.revising import draft_of
from bot.operate.waiting import in_worker
from bot.store import audit, catalogue, drafts
from bot.store.database import new_id
from bot.store.drafts import Draft
from bot.turns.routes import Routes
from bot.turns.turn import Turn, found, item, out_of_date
from kb import template
from kb.language import N_, _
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
    return await revising.show(turn, await draft_of(turn, draft, revision))


@routes.tap("draft_more")
async def unfold_report(turn: Turn, draft: int, revision: int) -> Screen:
    return await revising.show(turn, await draft_of(turn, draft, revision), is_unfolded=True)


@routes.tap("try")
async def try_out(turn: Turn, draft: int, revision: int) -> Screen:
    turn.message = 0  # the report stays above, with its buttons
    version = await revising.trial_version(turn, await draft_of(turn, draft, revision))
    return (await begin(turn, None, version)).screen()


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
    old = await _upload(turn, draft, revision)
    return await _read_again(turn, old, old.choosing({key: item(list(options), option)}))


@routes.tap("title")
async def ask_title(turn: Turn, draft: int, revision: int) -> Screen:
    return draft_screens.ask_title(await _upload(turn, draft, revision))


@routes.typed("title")
async def set_title(turn: Turn, draft: int, revision: int) -> Screen:
    old = await _upload(turn, draft, revision)
    return await _read_again(turn, old, old.choosing({"title": turn.event.text}))


@routes.tap("readings")
async def show_readings(turn: Turn, draft: int, revision: int) -> Screen:
    return draft_screens.readings(await _upload(turn, draft, revision))


@routes.tap("reread")
async def choose_reading(turn: Turn, draft: int, revision: int, index: int) -> Screen:
    old = await _upload(turn, draft, revision)
    return await _read_again(turn, old, old.choosing(item(old.alternatives, index)[1]), is_reading=True)


@routes.tap("omissions")
async def show_omissions(turn: Turn, draft: int, revision: int, page: int) -> Screen:
    return draft_screens.omissions(await _upload(turn, draft, revision), page)


@routes.tap("omit")
async def omit_question(turn: Turn, draft: int, revision: int, index: int) -> Screen:
    old = await _upload(turn, draft, revision)
    return await _read_again(turn, old, old.choosing(item(old.omissions, index)[1]))


@routes.tap("columns")
async def show_columns(turn: Turn, draft: int, revision: int, page: int) -> Screen:
    return column_screens.columns(await _upload(turn, draft, revision), page)


@routes.tap("column")
async def show_column(turn: Turn, draft: int, revision: int, index: int) -> Screen:
    return column_screens.column(await _upload(turn, draft, revision), index)


@routes.tap("entry")
async def show_entry(turn: Turn, draft: int, revision: int, index: int, entry: int) -> Screen:
    return column_screens.entry(await _upload(turn, draft, revision), index, entry)


@routes.tap("change")
async def change_entry(turn: Turn, draft: int, revision: int, index: int, entry: int, option: int) -> Screen:
    old = await _upload(turn, draft, revision)
    return await _read_again(turn, old, old.choosing(column_screens.change(old, index, entry, option)), is_reading=True)


@routes.typed("unit")
async def set_unit(turn: Turn, draft: int, revision: int, index: int) -> Screen:
    old = await _upload(turn, draft, revision)
    return await _read_again(
        turn, old, old.choosing({f"columns.{item(old.columns, index).name}.unit": turn.event.text})
    )


@routes.tap("targets")
async def show_targets(turn: Turn, draft: int, revision: int, page: int) -> Screen:
    return draft_screens.targets(await _upload(turn, draft, revision), await catalogue.entries(turn.db), page)


@routes.tap("target")
async def choose_target(turn: Turn, draft: int, revision: int, kb: int) -> Screen:
    old = await _upload(turn, draft, revision)
    await turn.show_progress(draft_screens.working(old.name, 0))
    return await _read_again(turn, old, await following(turn, old, await drafts.file(turn.db, old.id), kb))


@routes.tap("publish")
async def publish(turn: Turn, draft: int, revision: int, kb: int) -> Screen:
    """Publish as a new version of a KB, or as a new KB if `kb` is 0."""
    return await releasing.publish(turn, await draft_of(turn, draft, revision), kb, listed=True)


@routes.tap("publish_unlisted")
async def publish_unlisted(turn: Turn, draft: int, revision: int) -> Screen:
    return await releasing.publish(turn, await _upload(turn, draft, revision), 0, listed=False)


@routes.tap("catch_up")
async def catch_up(turn: Turn, draft: int, revision: int) -> Screen:
    """Go on from the version that has been put in use since the draft was compared."""
    old = await draft_of(turn, draft, revision)
    entry = found(await catalogue.get(turn.db, old.target))
    if old.has_file:
        return await _read_again(turn, old, replace(old, compared=entry.version))
    return await releasing.rebase(turn, old, entry)


@routes.tap("discard")
async def discard(turn: Turn, draft: int, revision: int) -> Screen:
    name = (await draft_of(turn, draft, revision)).name
    turn.changes += [drafts.delete(draft), audit.record(turn.user.id, "discard", name)]
    text = _("Discarded {name}. Nothing was published.").format(name=quote(name))
    return screen(text, buttons=[[button(_("All consultations"), "manage", 0)]])


async def _upload(turn: Turn, draft: int, revision: int) -> Draft:
    """Load a draft that has a file."""
    stored = await draft_of(turn, draft, revision)
    if not stored.has_file:
        raise out_of_date()
    return stored


async def _readable(turn: Turn, draft: int, revision: int) -> Draft:
    stored = await _upload(turn, draft, revision)
    found(stored.version)
    return stored


async def _read_again(turn: Turn, old: Draft, changed: Draft, is_reading: bool = False) -> Screen:
    """Try a change. One that spoils a readable file is undone, unless it is a reading that leads on to a question.

    Edits need a version to lie over, so with them even that one is undone.
    """
    if not turn.busy:
        await turn.show_progress(draft_screens.working(old.name, 0))
    data = await drafts.file(turn.db, old.id)
    report = await report_on(turn, changed, data)
    if old.version and not report.body and (old.edits or not (is_reading and report.is_question)):
        return await revising.show(turn, old, _("That can't be used. {reason}").format(reason=report.errors[0]))
    return await adopt(turn, changed, data, report)
