"""What a user can do with a result."""

import asyncio

from bot.chat.screen import Screen, button, screen
from bot.consult import own_outcome, person, reasons, result, wording
from bot.consult.buttons import tap
from bot.consult.chart import chart
from bot.consult.sitting import Sitting, at_revision
from bot.store import consultations
from bot.turns.routes import Routes
from bot.turns.turn import found, item, out_of_date
from kb.language import _

routes = Routes()


@routes.tap("why")
@at_revision
async def why(s: Sitting, hypothesis: int) -> Screen:
    item(s.step.engine.hypotheses, hypothesis)
    if s.step.engine.kb.vocabulary.estimate:
        return await asyncio.to_thread(reasons.why_estimate, s.c, s.step)
    return await asyncio.to_thread(reasons.why, s.c, s.step, hypothesis)


@routes.tap("answers")
@at_revision
async def answers(s: Sitting, page: int) -> Screen:
    return reasons.answers(s.c, s.step, page)


@routes.tap("chart")
@at_revision
async def send_chart(s: Sitting) -> None:
    await s.turn.send_file("chart.png", *await asyncio.to_thread(chart, s.step))


@routes.tap("not_that")
@at_revision
async def not_that(s: Sitting) -> Screen:
    return await s.become(s.c.set_aside(found(None if s.asking else s.step.winner)))


@routes.tap("bring_back")
@at_revision
async def bring_back(s: Sitting) -> Screen:
    return await s.become(s.c.bring_back())


@routes.tap("outcomes")
@at_revision
async def outcomes(s: Sitting, page: int) -> Screen:
    return reasons.outcomes(s.c, s.step, page)


@routes.typed("outcome")
@at_revision
async def typed_outcome(s: Sitting) -> Screen:
    if s.offers_person and person.is_wanted(s.turn.event.text):
        return person.offer(s.c, s.step)
    among, own = await own_outcome.choices(s.turn, s.c.version, "own_outcome", s.c.id, s.c.revision)
    note = _("Tap the one that you mean.") if among else _("I know nothing by that name.")
    return reasons.outcomes(s.c, s.step, 0, among, note, own)


@routes.tap("own_outcome")
@at_revision
async def confirm_typed(s: Sitting, typed: int) -> Screen:
    if s.asking:
        raise out_of_date()
    name, c = await own_outcome.confirmed(s.turn, typed), s.c.confirm("")
    s.saved(Sitting(s.turn, c, s.step))
    s.turn.changes.append(consultations.name_outcome(c.id, name))
    return screen(
        wording.heading(s.step),
        _("✓ Thank you. I noted that it was: {name}").format(name=name),
        buttons=[[button(_("Start again"), "again", c.id), tap(c, _("Back"), "back")]],
    )


@routes.tap("confirm")
@at_revision
async def confirm(s: Sitting, hypothesis: int) -> Screen:
    """Record what it really was."""
    if s.asking:
        raise out_of_date()
    outcome = "" if hypothesis == reasons.NONE_OF_THESE else item(s.step.engine.hypotheses, hypothesis)
    return s.saved(Sitting(s.turn, s.c.confirm(outcome), s.step)).screen()


@routes.tap("contact")
@at_revision
async def contact(s: Sitting, index: int) -> Screen:
    s.turn.message = 0  # a message of its own, so that it can be forwarded
    return result.summary(s.c, s.step, item(result.contacts(s.c, s.step), index))
