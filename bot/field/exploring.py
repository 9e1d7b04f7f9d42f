"""The buttons behind Explore, and the way back from a slip in a flowchart."""

import asyncio

from bot.chat.screen import Screen
from bot.consult import own_outcome
from bot.consult.sitting import Sitting, at_revision
from bot.field import lists, taxa
from bot.turns.routes import Routes
from bot.turns.turn import found, item, out_of_date
from engine.moves import Answer
from kb.text import fold

routes = Routes()


@routes.tap("running")
@at_revision
async def running(s: Sitting, page: int) -> Screen:
    return await asyncio.to_thread(lists.running, s.c, s.step, page)


@routes.tap("running_more")
@at_revision
async def running_unfolded(s: Sitting, page: int) -> Screen:
    return await asyncio.to_thread(lists.running, s.c, s.step, page, unfolded=True)


@routes.tap("characters")
@at_revision
async def characters(s: Sitting, page: int) -> Screen:
    return await asyncio.to_thread(lists.characters, s.c, s.step, page)


@routes.tap("names")
@at_revision
async def names(s: Sitting, rival: int, page: int) -> Screen:
    """List every taxon: to look at, or to compare with a `rival`."""
    if rival != lists.NOBODY:
        _check(s, rival)
    return await asyncio.to_thread(lists.names, s.c, s.step, rival, page)


@routes.typed("name")
@at_revision
async def typed_name(s: Sitting, rival: int) -> Screen:
    holding = await asyncio.to_thread(_holding, s, fold(s.turn.event.text))
    among = [h for h in holding or await own_outcome.matches(s.turn, s.c.version) if h != rival]
    if len(among) != 1:
        return lists.matches(s.c, s.step, rival, among)
    if rival == lists.NOBODY:
        return taxa.card(s.c, s.step, among[0], 0)
    return taxa.comparison(s.c, s.step, rival, among[0], 0)


@routes.tap("taxon")
@at_revision
async def taxon(s: Sitting, hypothesis: int, page: int) -> Screen:
    _check(s, hypothesis)
    return taxa.card(s.c, s.step, hypothesis, page)


@routes.tap("compare")
@at_revision
async def compare(s: Sitting, first: int, second: int, page: int) -> Screen:
    _check(s, first, second)
    return taxa.comparison(s.c, s.step, first, second, page)


@routes.tap("retrace")
@at_revision
async def retrace(s: Sitting) -> Screen:
    """Take "Not that" in a flowchart, where only another lead can reach another result."""
    after = await s.stored(s.c.set_aside(found(None if s.asking else s.step.winner)))
    return lists.steps(after.c, after.step, 0) if lists.firm_steps(after.step) else after.screen()


@routes.tap("steps")
@at_revision
async def steps(s: Sitting, page: int) -> Screen:
    return lists.steps(s.c, s.step, page)


@routes.tap("doubt")
@at_revision
async def doubt(s: Sitting, index: int) -> Screen:
    """Change an answer to "don't know", which takes every lead of its step."""
    if (key := item(s.step.engine.questions, index)) not in s.step.answers:
        raise out_of_date()
    return await s.become(s.c.answer(s.step, Answer(key, None)))


def _check(s: Sitting, *hypotheses: int) -> None:
    for hypothesis in hypotheses:
        item(s.step.engine.hypotheses, hypothesis)


def _holding(s: Sitting, text: str) -> list[int]:
    """Find the taxa that have this very name, or else this text in a name, or else in a fact."""
    hypotheses = s.step.engine.kb.hypotheses
    names = [{fold(key), fold(taxon.name), fold(taxon.name.rpartition(" (")[0])} for key, taxon in hypotheses.items()]
    return (
        [h for h, own in enumerate(names) if text in own]
        or [h for h, own in enumerate(names) if any(text in name for name in own)]
        or [h for h, taxon in enumerate(hypotheses.values()) if any(text in fold(f) for f in taxon.facts.values())]
    )
