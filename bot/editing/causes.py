"""Adding a cause by its name and its signs, and removing one."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.screen import Page, Row, Screen, bold, clip, italic, lines, pack, screen
from bot.editing import screens
from bot.editing.rewording import opened
from bot.editing.things import MOST_FOUND, PARTS, Thing, matching
from bot.operate import revising
from bot.operate.draft_screens import tap
from bot.store import drafts
from bot.store.drafts import Draft
from bot.turns.routes import Routes
from bot.turns.turn import Turn, found, item
from kb import edits
from kb.edits import RemoveCause
from kb.knowledge import KnowledgeBase
from kb.language import _
from kb.lint import some
from kb.problems import KBError
from kb.text import one_line

routes = Routes(operators_only=True)

Sign = tuple[str, str]
SIGNS_A_PAGE = 10


@routes.tap("edit_add")
async def ask_name(turn: Turn, draft: int, revision: int) -> Screen:
    stored, kb = await opened(turn, draft, revision)
    if reason := edits.why_no_new_cause(kb):
        return screen(reason, buttons=[[screens.to_menu(stored)]])
    return _naming(stored)


@routes.typed("edit_name")
async def take_name(turn: Turn, draft: int, revision: int) -> Screen:
    stored, kb = await opened(turn, draft, revision)
    once_used = [*(await revising.unedited(turn, stored)).hypotheses]
    try:
        stored = replace(stored, adding=edits.new_cause(kb, one_line(turn.event.text), once_used))
    except KBError as error:
        return _naming(stored, str(error))
    turn.changes.append(drafts.save(stored))
    return _page(stored, kb, 0)


@routes.tap("edit_signs")
async def show_signs(turn: Turn, draft: int, revision: int, page: int) -> Screen:
    return _page(*await opened(turn, draft, revision), page)


@routes.typed("edit_signs")
async def find_signs(turn: Turn, draft: int, revision: int) -> Screen:
    stored, kb = await opened(turn, draft, revision)
    texts = [f"{_label(kb, sign)} {'' if sign[1] else kb.questions[sign[0]].text}" for sign in _signs(kb)]
    among = (await asyncio.to_thread(matching, texts, turn.event.text))[:MOST_FOUND]
    note = "" if among else _("I found nothing with those words.")
    return _ticking(stored, kb, among, [tap(stored, _("Show all"), "edit_signs", 0)], note)


@routes.tap("edit_tick")
async def tick(turn: Turn, draft: int, revision: int, index: int, is_on: int) -> Screen:
    """Tick or untick. The revision stays, so a tap that was made before the redraw still counts."""
    stored, kb = await opened(turn, draft, revision)
    cause, sign = found(stored.adding), item(_signs(kb), index)
    signs = (*(other for other in cause.signs if other != sign), *([sign] if is_on else []))
    stored = replace(stored, adding=cause.model_copy(update={"signs": signs}))
    turn.changes.append(drafts.save(stored))
    return _page(stored, kb, index // SIGNS_A_PAGE)


@routes.tap("edit_added")
async def finish(turn: Turn, draft: int, revision: int) -> Screen:
    stored = await revising.draft_of(turn, draft, revision)
    return await revising.revise(turn, stored, [*stored.edits, found(stored.adding)])


@routes.tap("edit_remove")
async def remove(turn: Turn, draft: int, revision: int, index: int) -> Screen:
    stored, kb = await opened(turn, draft, revision)
    cause = Thing.at(kb, PARTS.index("hypotheses"), index)
    return await revising.revise(turn, stored, [*stored.edits, RemoveCause(key=cause.key, name=cause.label(kb))])


def _signs(kb: KnowledgeBase) -> list[Sign]:
    return [(key, choice) for key, q in kb.questions.items() if q.kind != "number" for choice in q.choices or [""]]


def _label(kb: KnowledgeBase, sign: Sign) -> str:
    question = kb.questions[sign[0]]
    return f"{clip(question.label, 25)}: {question.label_of(sign[1])}" if sign[1] else question.label


def _naming(draft: Draft, note: str = "") -> Screen:
    expects = pack("edit_name", draft.id, draft.revision)
    return screen(italic(note), _("Type the new result's name."), buttons=[[screens.to_menu(draft)]], expects=expects)


def _page(draft: Draft, kb: KnowledgeBase, number: int) -> Screen:
    page = Page(range(len(_signs(kb))), number, SIGNS_A_PAGE)
    return _ticking(draft, kb, page.items, page.turners("edit_signs", draft.id, draft.revision))


def _ticking(draft: Draft, kb: KnowledgeBase, among: Sequence[int], more: Row, note: str = "") -> Screen:
    cause, signs = found(draft.adding), _signs(kb)
    has_numbers = any(question.kind == "number" for question in kb.questions.values())

    def toggle(index: int) -> Row:
        is_on, label = signs[index] in cause.signs, _label(kb, signs[index])
        return [tap(draft, f"✓ {label}" if is_on else label, "edit_tick", index, int(not is_on))]

    ticked = some([_label(kb, sign) for sign in cause.signs], 20)
    return screen(
        bold(clip(cause.name, 200)),
        lines(
            _("Tick the signs that usually come with it, or type a few words to find one."),
            _("I take each to show 9 times in 10, and the result to be as common as the others are on average."),
            _("A question that takes a number can be tied to it only in the file.") if has_numbers else "",
        ),
        ticked and _("Ticked: {names}.").format(names=ticked),
        italic(note),
        buttons=[
            *map(toggle, among),
            more,
            [tap(draft, _("Done"), "edit_added", style="primary" if cause.signs else ""), screens.to_menu(draft)],
        ],
        expects=pack("edit_signs", draft.id, draft.revision),
    )
