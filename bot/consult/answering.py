"""Answering questions, by button or by typing, and moving back and forth."""

import asyncio

from bot.chat.screen import Screen
from bot.consult import question, search, wording
from bot.consult.sitting import Sitting, at_revision
from bot.consult.starting import current_screen, offer
from bot.turns.routes import Routes
from bot.turns.turn import Turn, found, item, out_of_date
from engine.moves import Answer, Ask
from kb.language import _
from kb.quantities import Doubt, Unfit

routes = Routes()


@routes.tap("answer")
@at_revision
async def answer(s: Sitting, option: int) -> Screen:
    key, kb = found(s.asking), s.step.engine.kb
    value = item(question.offered(kb.questions[key], kb.settings.scale), option)
    return await s.become(s.c.answer(s.step, Answer(key, value)))


@routes.typed("answer")
@at_revision
async def typed_answer(s: Sitting) -> Screen:
    key, turn = found(s.asking), s.turn
    try:
        value = s.step.engine.kb.questions[key].read_typed(turn.event.text)
    except Doubt as doubt:
        return question.which_number(s.c, s.step, key, turn.event.text, doubt.numbers)
    except Unfit as error:
        return s.screen(str(error))
    except ValueError as error:
        return await _matches(s) or s.screen(str(error))
    # The question stays in one message. Deleting the typed answer keeps that message at the foot of the chat.
    turn.message, turn.erase = turn.user.message, bool(turn.user.message)
    note = _("I noted: {answer}").format(answer=wording.answered(s.step, key, value))
    return await s.become(s.c.answer(s.step, Answer(key, value)), note)


@routes.tap("number")
@at_revision
async def number(s: Sitting, digits: int, exponent: int) -> Screen:
    key = found(s.asking)
    try:
        value = s.step.engine.kb.questions[key].read(f"{digits}e{exponent}")
    except ValueError:
        raise out_of_date() from None
    return await s.become(s.c.answer(s.step, Answer(key, value)))


@routes.event("text")
async def words(turn: Turn) -> Screen:
    """Take text that no question was waiting for."""
    if not turn.user.consultation:
        return await offer(turn, 0)
    s = await Sitting.of(turn, turn.user.consultation)
    if s.asking:
        note = _("I wasn't sure which question that was for. Please answer this one.")
    else:
        note = _("I found no question about that. Use the buttons, or send /start for a new consultation.")
    return await _matches(s) or s.screen(note)


@routes.event("other")
async def unexpected(turn: Turn) -> Screen:
    return await current_screen(turn, _("I didn't understand that. Use the buttons, or send /help."))


@routes.tap("show")
@at_revision
async def show(s: Sitting, page: int) -> Screen:
    return s.screen(page=page)


@routes.tap("why_ask")
@at_revision
async def why_ask(s: Sitting) -> Screen:
    return await asyncio.to_thread(question.why_ask, s.c, s.step, found(s.asking))


@routes.tap("pick")
@at_revision
async def pick(s: Sitting, index: int) -> Screen:
    key = item(s.step.engine.questions, index)
    if not (key in s.step.answers or s.step.askable[index]):
        raise out_of_date()
    return await s.become(s.c.pick(Ask(key)))


@routes.tap("back")
@at_revision
async def back(s: Sitting) -> Screen:
    return await s.become(s.c.back())


@routes.tap("finish")
@at_revision
async def finish(s: Sitting) -> Screen:
    return await s.become(s.c.finish())


@routes.tap("keep_asking")
@at_revision
async def keep_asking(s: Sitting) -> Screen:
    return await s.become(s.c.keep_asking(s.step))


async def _matches(s: Sitting) -> Screen | None:
    step, typed, questions = s.step, s.turn.event.text, s.step.engine.kb.questions
    open_keys = (key for q, key in enumerate(questions) if step.askable[q] or key in step.answers)
    keys = [key for key in open_keys if key != s.asking]
    texts = [" ".join((q.text, q.name, *q.choices)) for q in map(questions.__getitem__, keys)]
    choices = questions[s.asking].choices if s.asking else ()
    places = await asyncio.to_thread(search.best, typed, [*choices, *texts])
    matching = [keys[place - len(choices)] for place in places if place >= len(choices)]
    return (
        question.matches(s.c, step, [place for place in places if place < len(choices)], matching) if places else None
    )
