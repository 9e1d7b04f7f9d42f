"""The screens of **Show the working**: one step of the interview at a time, on as many pages as it needs."""

import asyncio

from bot.chat.screen import Html, Page, Screen, bold, join, length, lines, room_beside, screen
from bot.consult import formulas, wording
from bot.consult.buttons import tap, to_screen
from bot.consult.sitting import Sitting, at_revision
from bot.turns.routes import Routes
from bot.turns.turn import item, out_of_date
from engine import working
from engine.consultation import Consultation
from engine.interview import Step
from engine.working.notation import Block
from kb.language import _

routes = Routes()

PAGE_LENGTH = 2500
ROW_LENGTH = 1500


@routes.tap("working")
@at_revision
async def show_working(s: Sitting, back: int, page: int) -> Screen:
    """Show the working of the step that lies `back` steps before the latest."""
    if not s.step.engine.kb.settings.is_plain:
        raise out_of_date()
    return await asyncio.to_thread(_screen, s.c, s.step, back, page)


def _screen(c: Consultation, step: Step, back: int, page: int) -> Screen:
    number = item(range(working.stage_count(step))[::-1], back)
    stage = working.stage(step, number)
    above = [wording.red_flags(step), wording.heading(step, formulas.heading(step, number, stage))]
    shown = Page(_pages(stage.blocks, min(PAGE_LENGTH, room_beside(above))), page, size=1)
    steps = [
        *([tap(c, _("‹ Step before"), "working", back + 1, 0)] if number else []),
        *([tap(c, _("Step after ›"), "working", back - 1, 0)] if back else []),
    ]
    return screen(
        *above,
        *shown.items,
        buttons=[
            shown.turners("working", c.id, c.revision, back),
            steps,
            [to_screen(c, _("Back"))],
        ],
    )


def _pages(blocks: list[Block], most: int) -> list[Html]:
    """Deal the blocks' rows into pages. A block that runs on has its title again."""
    pages: list[dict[str, list[str]]] = [{}]  # the rows under each title
    room = most
    for block in blocks:
        title = formulas.title(block)
        for row in map(_shortened, formulas.rows(block)):
            size = length(row) + 1
            if size + length(title) + 2 > room:
                pages.append({})
                room = most
            room -= size if title in pages[-1] else size + length(title) + 2
            pages[-1].setdefault(title, []).append(row)
    return [join("\n\n", (lines(bold(title), *rows) for title, rows in page.items())) for page in pages]


def _shortened(row: str) -> str:
    """Cut the middle out of a very long row, since its value stands at the end."""
    return row if len(row) <= ROW_LENGTH else f"{row[: ROW_LENGTH - 100]} … {row[-90:]}"
