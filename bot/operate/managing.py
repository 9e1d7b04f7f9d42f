"""/manage: what is published, how it is reached, and its versions."""

from zlib import crc32

from bot.chat import dates
from bot.chat.screen import Button, Html, Page, Screen, bold, button, clip, join, lines, screen
from bot.files.exporting import export_kb
from bot.operate.draft_screens import TAPS_ONLY
from bot.operate.waiting import in_worker
from bot.store import audit, catalogue, operators
from bot.store.catalogue import Entry, Version
from bot.turns.routes import Routes
from bot.turns.turn import Refused, Turn, found, item
from kb.edits import Edit
from kb.language import N_, _
from kb.problems import quote
from kb.writing import FORMATS

routes = Routes(operators_only=True)

ACTIONS = {
    "upload": N_("uploaded"),
    "discard": N_("discarded"),
    "publish": N_("published"),
    "unpublish": N_("unpublished"),
    "list": N_("listed"),
    "unlist": N_("made link-only"),
    "renew": N_("renewed the link of"),
    "roll back": N_("rolled back to"),
    "download": N_("downloaded"),
    "export": N_("exported the consultations of"),
    "delete": N_("deleted"),
    "improve": N_("drafted an improvement of"),
    "invite": N_("made an invitation"),
    "uninvite": N_("withdrew the unused invitations"),
    "join": N_("became an operator by an invitation"),
    operators.REMOVAL: N_("removed the operator"),
    "take requests": N_("turned on requests for a person in"),
    "stop requests": N_("turned off requests for a person in"),
    "record cause": N_("recorded a request's cause in"),
}


@routes.command("manage", N_("Manage the consultations"))
@routes.tap("manage")
async def overview(turn: Turn, number: int = 0) -> Screen:
    page = Page(await catalogue.entries(turn.db), number)
    return screen(
        bold(_("All consultations")),
        _("To add one or replace one, send me its file. /template gives you one to start from."),
        buttons=[
            *([button(_label(entry), "kb", entry.id)] for entry in page.items),
            page.turners("manage"),
            [button(_("Operators"), "operators", 0), button(_("Who did what"), "audit", 0)],
        ],
    )


@routes.tap("kb")
async def show(turn: Turn, kb: int) -> Screen:
    return await _card(turn, await entry_of(turn, kb))


@routes.tap("kb_more")
async def unfold(turn: Turn, kb: int) -> Screen:
    return await _card(turn, await entry_of(turn, kb), is_unfolded=True)


@routes.tap("listed")
async def set_listed(turn: Turn, kb: int, listed: int) -> Screen:
    entry = await entry_of(turn, kb)
    return await _change(turn, entry._replace(listed=bool(listed)), "list" if listed else "unlist", "listed")


@routes.tap("ask_renew")
async def ask_to_renew(turn: Turn, kb: int) -> Screen:
    entry = await entry_of(turn, kb)
    text = _("Give {title} a new link? The old one will stop working, also for those who have already used it.")
    renew = button(_("Renew the link"), "renew", kb, _stamp(entry), style="danger")
    return screen(text.format(title=quote(entry.title)), buttons=[[renew, button(_("Keep it"), "kb", kb)]])


@routes.tap("renew")
async def renew_link(turn: Turn, kb: int, stamp: int) -> Screen:
    entry = await entry_of(turn, kb)
    if stamp != _stamp(entry):
        return await _card(turn, entry)
    return await _change(turn, entry._replace(secret=catalogue.new_secret()), "renew", "secret")


@routes.tap("published")
async def set_published(turn: Turn, kb: int, published: int) -> Screen:
    entry = await entry_of(turn, kb)
    action = "publish" if published else "unpublish"
    return await _change(turn, entry._replace(published=bool(published)), action, "published")


@routes.tap("versions")
async def show_versions(turn: Turn, kb: int, number: int) -> Screen:
    entry = await entry_of(turn, kb)
    page = Page(await catalogue.versions(turn.db, kb), number)
    edits = await catalogue.edits(turn.db, kb)
    rows = [_version_line(version, entry, edits.get(version.id)) for version in page.items]
    others = [v for v in page.items if v.id != entry.version]
    return screen(
        bold(_("Versions of {title}").format(title=quote(entry.title))),
        lines(*rows),
        buttons=[
            *([button(_("Roll back to version {number}").format(number=v.number), "roll", kb, v.id)] for v in others),
            page.turners("versions", kb),
            [back_to(entry)],
        ],
    )


@routes.tap("roll")
async def roll_back(turn: Turn, kb: int, version: int) -> Screen:
    chosen = found(next((v for v in await catalogue.versions(turn.db, kb) if v.id == version), None))
    entry = (await entry_of(turn, kb))._replace(version=chosen.id, title=chosen.title)
    return await _change(turn, entry, "roll back", "version", "title", detail=f"#{chosen.number} ")


@routes.tap("formats")
async def show_formats(turn: Turn, kb: int) -> Screen:
    entry, source = await entry_of(turn, kb), (await catalogue.sources(turn.db)).get(kb)
    original = [button(_("As it was sent: {name}").format(name=source.name), "original", kb)] if source else []
    return screen(
        _("Which format? You can edit the file and send it back."),
        buttons=[
            original,
            [button(ending.upper(), "download", kb, i) for i, ending in enumerate(FORMATS)],
            [button(_("A workbook to translate…"), "translate", kb)],
            [back_to(entry)],
        ],
    )


@routes.tap("download")
async def download(turn: Turn, kb: int, index: int) -> None:
    entry, ending = await entry_of(turn, kb), item(list(FORMATS), index)
    data = await in_worker(turn, export_kb, await catalogue.body(turn.db, entry.version), ending)
    await turn.send_file(f"{entry.slug}.{ending}", data)
    turn.changes.append(audit.record(turn.user.id, "download", entry.title))


@routes.tap("original")
async def download_original(turn: Turn, kb: int) -> None:
    entry, (source, data) = await entry_of(turn, kb), found(await catalogue.origin(turn.db, kb))
    await turn.send_file(source.name, data)
    turn.changes.append(audit.record(turn.user.id, "download", entry.title))


@routes.tap("ask_delete")
async def ask_to_delete(turn: Turn, kb: int) -> Screen:
    entry = await entry_of(turn, kb)
    text = _("Delete {title}, with all its versions, statistics and past consultations? This can't be undone.")
    buttons = [[button(_("Delete for good"), "delete", kb, style="danger"), button(_("Keep it"), "kb", kb)]]
    return screen(text.format(title=quote(entry.title)), buttons=buttons)


@routes.tap("delete")
async def delete(turn: Turn, kb: int) -> Screen:
    entry = await entry_of(turn, kb)
    turn.changes += [*catalogue.delete(kb), audit.record(turn.user.id, "delete", entry.title)]
    turn.services.library.release({version.id for version in await catalogue.versions(turn.db, kb)})
    text = _("Deleted {title}.").format(title=quote(entry.title))
    return screen(text, buttons=[[button(_("All consultations"), "manage", 0)]])


@routes.tap("audit")
async def show_audit(turn: Turn, number: int) -> Screen:
    page = Page(await audit.latest(turn.db, 1000), number, size=15)
    deeds = [join(" ", [_(ACTIONS[r.action]), r.subject and quote(r.subject)]) for r in page.items]
    rows = [
        join(" · ", [dates.local(r.time), str(r.user or "—"), deed]) for r, deed in zip(page.items, deeds, strict=True)
    ]
    return screen(
        bold(_("Who did what")),
        lines(*rows) or _("Nothing yet."),
        buttons=[page.turners("audit"), [button(_("Back"), "manage", 0)]],
    )


@routes.typed(TAPS_ONLY)
async def refuse_words(turn: Turn) -> None:
    raise Refused(_("Please answer this one with the buttons."))


async def entry_of(turn: Turn, kb: int) -> Entry:
    return found(await catalogue.get(turn.db, kb))


def back_to(entry: Entry) -> Button:
    return button(_("Back"), "kb", entry.id)


def _label(entry: Entry) -> str:
    label = f"{clip(entry.title, 35)} ({entry.slug})"
    if not entry.published:
        return f"⏸ {label}"
    return label if entry.listed else f"🔗 {label}"


def _version_line(version: Version, entry: Entry, edits: list[Edit] | None) -> Html:
    """Say when a version was made, and from what. One made in the chat with no edits is an improvement."""
    when = join(" ", [f"{version.number}.", dates.local(version.created)])
    if edits is None:
        name = clip(version.source.name if version.source else version.title, 80)
    elif edits and version.source and not version.source.is_inherited:
        name = _("{name}, with edits").format(name=clip(version.source.sent_as, 80))
    else:
        name = _("edited in the chat") if edits else _("improved from outcomes")
    return join(" · ", [when, name, _("in use")] if version.id == entry.version else [when, name])


def _stamp(entry: Entry) -> int:
    """Mark a confirmation, so that a second tap on it doesn't end the link that the first one made."""
    return crc32(entry.secret.encode())


async def _change(turn: Turn, entry: Entry, action: str, *fields: str, detail: str = "") -> Screen:
    turn.changes += [*catalogue.change(entry, *fields), audit.record(turn.user.id, action, detail + entry.title)]
    return await _card(turn, entry, is_unfolded=True)


async def _card(turn: Turn, entry: Entry, is_unfolded: bool = False) -> Screen:
    versions, kb = await catalogue.versions(turn.db, entry.id), entry.id
    number = next(version.number for version in versions if version.id == entry.version)
    back = button(_("Back"), "manage", 0)
    return screen(
        bold(clip(entry.title, 200)),
        lines(_("Version {number} of {count}.").format(number=number, count=len(versions)), _reach(entry)),
        turn.services.messenger.link(entry.payload) if entry.published else "",
        buttons=[
            [] if entry.published else [button(_("Publish"), "published", kb, 1, style="success")],
            [button(_("Statistics"), "statistics", kb), button(_("Edit"), "edit", kb)],
            [button(_("Improve from outcomes"), "improve", kb), button(_("Download"), "formats", kb)],
            *([*_behind_more(entry), [back]] if is_unfolded else [[button(_("More"), "kb_more", kb), back]]),
        ],
    )


def _reach(entry: Entry) -> str:
    if not entry.published:
        return _("Unpublished: nobody can start it.")
    if entry.listed:
        return _("Listed: anyone can find it with /start.")
    return _("Link-only: it opens by this link alone.")


def _behind_more(entry: Entry) -> list[list[Button]]:
    kb = entry.id
    unpublish = [button(_("Unpublish"), "published", kb, 0, style="danger")] if entry.published else []
    return [
        [button(_("Versions"), "versions", kb, 0), button(_("Requests for a person"), "handover", kb)],
        [button(_("Make link-only"), "listed", kb, 0)]
        if entry.listed
        else [button(_("Make listed"), "listed", kb, 1), button(_("Renew the link…"), "ask_renew", kb)],
        [*unpublish, button(_("Delete"), "ask_delete", kb, style="danger")],
    ]
